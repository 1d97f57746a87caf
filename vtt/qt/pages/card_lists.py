"""A list of small cards, such as items or talents, each opening its editor."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from vtt.engine.cards import Card
from vtt.platform.i18n import N_, _, localise
from vtt.qt.context.context import CardSource
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import Part, button, column, holder, menu_button, row, scrolling
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ProseField, TextField, holds_a_name
from vtt.qt.widgets.forms import Form, RowsField
from vtt.qt.widgets.menus import add_cards
from vtt.qt.widgets.pictures.portrait_picker import PortraitField

_TALLEST, _BACK_WIDTH = 660, 260
_WRITE = {
    "item": N_("Write an item…"),
    "spell": N_("Write a spell…"),
    "talent": N_("Write a talent…"),
    "hazard": N_("Write a hazard…"),
}

# Opens an editor on a card, and hands the result to the callback.
Editor = Callable[[QWidget, Any, Callable[[Any], object]], object]


class CardDialog(Dialog):
    """A name alone is enough to keep a card. If `keep` returns False, the dialog stays open."""

    def __init__(
        self,
        fields: Callable[[CardSource, Form], Sequence[Part]],
        source: CardSource,
        parent: QWidget,
        card: Card,
        keep: Callable[[Any], object],
        *,
        title: str = "",
        width: int = 460,
    ) -> None:
        super().__init__(parent, title or _(source.game.views.kinds[card.kind]))
        self.setMinimumWidth(width)
        form = self.form = Form(card, self)
        shown = CardPanel(source.pictures, _BACK_WIDTH)
        name = form.bind("name", TextField(_("Name")))
        top = row((name, 1))
        if card.kind in ("creature", "ally"):
            top.addWidget(form.bind("picture", PortraitField(source.library.pictures, source.pictures.read)))
        description = form.bind("description", ProseField(_("Description")))
        body = holder(column(top, description, *fields(source, form), None, spacing=10))
        shown.show_face(source.game.back(card))
        form.edited.connect(lambda: shown.show_face(source.game.back(form.value())))
        # Its lists grow as they are written, and the buttons must stay on the screen.
        wanted = body.sizeHint()
        self.resize(max(width, wanted.width() + 60) + _BACK_WIDTH, min(_TALLEST, wanted.height() + 190))
        self.ask(
            (row(column(shown, None), (scrolling(body), 1), spacing=16), 1),
            verb=_("Apply"),
            confirm=lambda: holds_a_name(name) and keep(form.value()) is not False,
        )


class CardList(RowsField):
    """Its rows are cards, or structs that hold one as `card`. `extra` adds a widget to each row."""

    def __init__(
        self,
        editor: Editor,
        summary: Callable[[Any], str],
        empty: str = "",
        extra: Callable[[Form], QWidget] | None = None,
    ) -> None:
        super().__init__(self._row, empty)
        self._editor, self._summary, self._extra = editor, summary, extra

    def _row(self, form: Form) -> Sequence[Part]:
        bare = isinstance(form.value(), Card)
        card: Card = form.value() if bare else form.value().card

        def keep(edited: Card) -> None:
            self.put(self.position(form), edited if bare else replace(form.value(), card=edited))

        name = button(localise(card.name), lambda: self._editor(self, card, keep), flat=True)
        name.setToolTip(plain_tooltip(f"{localise(card.description)}\n{self._summary(card)}".strip()))
        name.setStyleSheet("text-align: left")
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return [(name, 1), self._extra(form)] if self._extra else [(name, 1)]

    def add_button(
        self,
        known: Callable[[type[Card]], Sequence[Card]],
        *kinds: type[Card],
        as_row: Callable[[Any], object] = lambda card: card,
    ) -> QPushButton:

        def add(card: Card) -> None:
            self.append(as_row(card))

        def fill(menu: QMenu) -> None:
            for blank in (kind(name="") for kind in kinds):
                menu.addAction(_(_WRITE[blank.kind]), partial(self._editor, self, blank, add))
            menu.addSeparator()
            add_cards(menu, [card for kind in kinds for card in known(kind)], add, self._summary)

        return menu_button(_("Add"), fill)
