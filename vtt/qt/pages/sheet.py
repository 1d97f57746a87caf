"""A sheet in any game: the hero's card, beside a page of parchment in the same frame."""

from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.display import Front
from vtt.engine.cards import Card
from vtt.platform.i18n import _, localise
from vtt.platform.short_names import LONGEST_SHORT_NAME, short_names
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import heading_font
from vtt.qt.art.theme import theme
from vtt.qt.context.context import CardSource
from vtt.qt.widgets.basics import Part, column, holder, row
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.fields import TextField
from vtt.qt.widgets.forms import Form, captioned
from vtt.qt.widgets.parchment import page
from vtt.qt.widgets.pictures.portrait_picker import PortraitField

_CARD_WIDTH = 170


class FramedSheet(QWidget):
    def __init__(self, context: CardSource, blank: Card) -> None:
        super().__init__()
        form = self.form = Form(blank, self)
        self._front = CardPanel(context.pictures, _CARD_WIDTH)
        self.portrait = form.bind("picture", PortraitField(context.library.pictures, context.pictures.read))
        self.portrait.accept_drops_on(self)
        self._name = form.bind("name", TextField(_("Name")))
        self._name.setFont(heading_font(1.7))
        self._name.setStyleSheet(
            "QLineEdit:!focus:!hover { background: transparent; border-color: transparent }"
        )
        self._short_name = form.bind("short_name", TextField(_("Short name")))
        self._short_name.setMaxLength(LONGEST_SHORT_NAME)
        self._short_name.setToolTip(_("For where the whole name has no room, as on the players’ screen."))
        player = form.bind("player", TextField(_("Player")))
        player.setPlaceholderText("")
        self._heroes_own = {"short_name": self._short_name, "player": player}
        self._who = holder(column(*captioned(player), *captioned(self._short_name), spacing=1))

    def lay_out(self, margin: list[Part], *written: Part) -> None:
        """`margin` goes under the card."""
        side = holder(column(self._front, self.portrait, self._who, *margin, None))
        side.setFixedWidth(_CARD_WIDTH)
        body = row(side, (page(*written), 1), spacing=10)
        self.setLayout(column(self._name, (body, 1), spacing=2, margin=(14, 9, 14, 14)))

    def keep_fields(self, card: Card, fields: dict[str, Any]) -> bool:
        """One sheet serves several kinds of card. Says whether this one has those fields."""
        has = all(hasattr(card, name) for name in fields)
        others = {name: field for name, field in self.form.fields.items() if name not in fields}
        self.form.fields = others | fields if has else others
        return has

    def show_front(self, card: Card) -> None:
        name = localise(card.name)
        self._front.show_face(Front(name, card.picture))
        self._short_name.setPlaceholderText(short_names([(name, "")])[0])

    def load(self, card: Any) -> None:
        self._who.setVisible(self.keep_fields(card, self._heroes_own))
        self.form.load(card)
        self.show_front(card)

    def paintEvent(self, _event: QPaintEvent) -> None:
        box, colours = QRectF(self.rect()), theme()
        with smooth_painter(self) as painter:
            paint_rounded(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), 14, colours.frame, colours.line)
            paint_rounded(painter, box.adjusted(6, 6, -6, -6), 9, colours.frame, colours.accent, 1.5)
