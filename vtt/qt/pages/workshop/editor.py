"""Editing one card of a pack, with its front and back painted as one types."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QWidget

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.adventure.cards import ClueCard, HandoutCard, PersonCard
from vtt.packs import user_packs
from vtt.packs.pack_writing import Change
from vtt.packs.packs import Pack
from vtt.platform.i18n import _, localise, quoted
from vtt.qt.art.fit import misfits
from vtt.qt.context.card_kinds import Kind
from vtt.qt.context.context import CardSource
from vtt.qt.pages.abilities.field import AbilitiesPanel
from vtt.qt.pages.workshop.importing import pack_field
from vtt.qt.pages.workshop.saving import save_and_close
from vtt.qt.widgets.basics import Part, column, holder, label, row, scrolling
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ProseField, TextField, holds_a_name
from vtt.qt.widgets.forms import Form, captioned
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.pictures.portrait_picker import PortraitField

_LOOK_MILLISECONDS, _LONGEST_QUOTE = 120, 30


class CardEditor(Dialog):
    def __init__(
        self,
        parent: QWidget,
        source: CardSource,
        kind: Kind,
        card: Card,
        pack_name: str,
        done: Callable[[Change], None],
    ) -> None:
        super().__init__(parent, kind.title)
        self._source, self._kind, self._done = source, kind, done
        self._original = card
        self._painted: Card | None = None
        self._show_on_sheet: Callable[[Card], None] | None = None
        self.front, self.back = (CardPanel(source.pictures, 190 if kind.sheet else 230) for _side in range(2))
        self.warning = label("", "bad", wrap=True)
        self.pack = pack_field(source.library, source.game.id, pack_name)
        # Saving a card elsewhere would leave two of it; Duplicate is for that.
        self.pack.setEnabled(not card.id)
        body = self._sheet(card) if kind.sheet else self._fields(card)
        sides = column(self.front, self.back, None) if kind.sheet else self._sides(body)
        if not kind.is_card:
            self.front.hide()
        brief = isinstance(card, ClueCard | PersonCard)
        self.resize(1300 if kind.is_card and not brief else 1100, 450 if brief else 690)
        footer = row(label(_("Pack")), (self.pack, 1), (self.warning, 3))
        self.ask(row(sides, (scrolling(body), 1), spacing=12), footer, verb=_("Save"), confirm=self._save)
        for portrait in self.findChildren(PortraitField):
            portrait.accept_drops_on(self)
        self.form.fields["name"].setFocus()
        # Fields report an edit only when they are left, which is too late for a live preview.
        look = QTimer(self, interval=_LOOK_MILLISECONDS)
        look.timeout.connect(self.repaint_card)
        look.start()
        self.repaint_card()

    def _sides(self, body: QWidget) -> QLayout:
        """Abilities go under the back that shows them, where they need no scrolling to be found."""
        faces = row(self.front, self.back, None)
        if not (abilities := body.findChild(AbilitiesPanel)):
            return column(faces, None)
        abilities.scroll_by_itself()
        abilities.setFixedWidth(2 * self.front.width() + faces.spacing())
        return column(faces, (abilities, 1))

    def _sheet(self, card: Card) -> QWidget:
        assert self._kind.sheet
        sheet = self._kind.sheet(self._source)
        sheet.load(card)
        self.form: Form = sheet.form
        self.form.edited.connect(lambda: sheet.load(self.form.value()))
        self._show_on_sheet = sheet.show_front
        # The sheet shows the front itself.
        self.front.hide()
        self.back.fit_width(260)
        widget: QWidget = sheet
        return widget

    def _fields(self, card: Card) -> QWidget:
        kind, form = self._kind, Form(card, self)
        self.form = form
        top: list[Part] = [(form.bind("name", TextField(_("Name"))), 1)]
        if kind.has_picture:
            of_a_face = card.kind in ("hero", "creature", "npc", "person")
            top.append(
                form.bind("picture", PortraitField(self._source.library.pictures, of_a_face=of_a_face))
            )
        prose = (
            captioned(form.bind("description", ProseField(_("Description")))) if kind.has_description else []
        )
        fields = kind.fields(self._source, form) if kind.fields else ()
        return holder(column(row(*top), *prose, *fields, *[None] * kind.is_card))

    def repaint_card(self) -> None:
        card = self.form.value()
        if card == self._painted:
            return
        self._painted = card
        front, back = self._kind.front(card), self._source.game.back(card)
        self.front.show_face(front)
        self.back.show_face(back)
        if self._show_on_sheet:
            self._show_on_sheet(card)
        self.back.setVisible(back is not None and not isinstance(card, HandoutCard))
        if not self._kind.is_card:
            return
        texts = dict.fromkeys(text for face in (front, back) if face for text in misfits(face))
        quotes = ", ".join(
            quoted(text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE)) for text in texts
        )
        warning = _("This does not fit on the card, though it is kept whole: {texts}").format(texts=quotes)
        self.warning.setText(warning if texts else "")

    def _save(self) -> bool:
        card, library = self.form.value(), self._source.library
        if not holds_a_name(self.form.fields["name"]):
            return False
        try:
            # An oracle table may be in a pack of another game.
            home = next((one for one in library.packs if card.id.startswith(f"{one.id}/")), None)
            pack = user_packs.own_pack(
                library, self.pack.value(), home.system if home else self._source.game.id
            )
            self._refuse_second_text(card, pack)
        except UserError as error:
            explain(self.pack, str(error))
            return False
        save = partial(user_packs.save_cards, library, pack, [card], seen={card.id: self._original})
        return save_and_close(self, lambda progress: save(progress=progress), self._done, self.pack)

    def _refuse_second_text(self, card: Card, pack: Pack) -> None:
        """A playing card has one Event and one Malus Verbis."""
        if code := getattr(card, "card", ""):
            for other in (entry.card for entry in self._source.library.entries_of(pack)):
                if other.id != card.id and other.kind == card.kind and getattr(other, "card", "") == code:
                    message = _("“{name}” already has that playing card in this pack. Choose another card.")
                    raise UserError(message.format(name=localise(other.name)))
