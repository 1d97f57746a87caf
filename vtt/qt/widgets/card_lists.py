"""A list of small cards, such as items or talents, each opening its editor."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from vtt.display import Back
from vtt.engine.cards import Card
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import Pictures
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import Part, button, column, holder, literal, row, scrolling
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ProseField, TextField
from vtt.qt.widgets.forms import Form, RowsField
from vtt.qt.widgets.menus import add_in_parts
from vtt.qt.widgets.notice import explain

_TALLEST, _BACK_WIDTH = 660, 260

# Opens an editor on a card, and hands the result to the callback.
Editor = Callable[[QWidget, Any, Callable[[Any], object]], object]


class CardDialog(Dialog):
    """A name alone is enough to keep a card. If `keep` returns False, the dialog stays open."""

    def __init__(self, parent: QWidget, title: str, card: Card, keep: Callable[[Any], object]) -> None:
        super().__init__(parent, title)
        self._keep = keep
        self.form = Form(card, self)
        self.name = self.form.bind("name", TextField(_("Name")))
        self.description = self.form.bind("description", ProseField(_("Description")))

    def ask_for(self, *body: Part, pictures: Pictures, back: Callable[[Any], Back | None]) -> None:
        shown = CardPanel(pictures, _BACK_WIDTH)
        shown.show_face(back(self.form.value()))
        self.form.edited.connect(lambda: shown.show_face(back(self.form.value())))
        fields = holder(column(self.name, self.description, *body, None, spacing=10))
        # Its lists grow as they are written, and the buttons must stay on the screen.
        wanted = fields.sizeHint()
        width = max(self.minimumWidth(), wanted.width() + 60) + _BACK_WIDTH
        self.resize(width, min(_TALLEST, wanted.height() + 190))
        sides = row(column(shown, None), (scrolling(fields), 1), spacing=16)
        self.ask((sides, 1), verb=_("Apply"), confirm=self._apply)

    def _apply(self) -> bool:
        if not localise(self.name.value()):
            explain(self.name, _("Give it a name."))
            return False
        return self._keep(self.form.value()) is not False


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

    def fill_add_menu(
        self,
        menu: QMenu,
        blanks: dict[str, Card],
        known: Sequence[Card],
        as_row: Callable[[Any], object] = lambda card: card,
    ) -> None:
        """`blanks` are the kinds of card that can be written from nothing, by their menu text."""

        def add(card: Card) -> None:
            self.append(as_row(card))

        def offer(place: QMenu, card: Card) -> None:
            entry = place.addAction(literal(localise(card.name)), partial(add, card))
            entry.setToolTip(plain_tooltip(self._summary(card)))

        for text, blank in blanks.items():
            menu.addAction(text, partial(self._editor, self, blank, add))
        menu.addSeparator()
        add_in_parts(menu, known, lambda card: localise(card.name), offer)
