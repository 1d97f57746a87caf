"""Every creature that a solo player has met, with the backs of those that they have beaten."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent

from vtt.campaign.views.solo import Specimen, bestiary
from vtt.platform.i18n import _
from vtt.qt.art.cards import face_pixmap
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.widgets.basics import column, heading, label, row
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.keyed_list import Item, KeyedList, untinted

_CARD = QSize(140, 196)


class BestiaryPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.tally = label("", "muted")
        grid = self.grid = KeyedList(_("Bestiary"))
        grid.as_grid(_CARD, _CARD + QSize(40, text_size() * 2 + 8))
        empty = _("Creatures enter the bestiary as you meet them. Beat one to read its back.")
        self.back = CardPanel(context.pictures, 380, empty)
        title = row(heading(_("Bestiary"), 1.3), self.tally, None, spacing=14)
        self.setLayout(row((column(title, (grid, 1)), 1), column(self.back, None), spacing=12))
        self.setFocusProxy(grid)
        grid.moved.connect(self._show_back)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.back.fit_width(min(self.width() // 3, (self.height() - 12) * 5 // 7))

    def refresh(self) -> None:
        view = self.context.ask(bestiary)
        self.grid.show_items([self._item(specimen) for specimen in view.specimens])
        self.tally.setText(view.tally)
        self._show_back()

    def _item(self, specimen: Specimen) -> Item:
        picture = face_pixmap(specimen.front, self.context.pictures, _CARD * self.devicePixelRatioF())
        spoken = f"{specimen.front.name}. {specimen.record}"
        return Item(specimen.key, specimen.record, value=specimen.back, icon=untinted(picture), spoken=spoken)

    def _show_back(self) -> None:
        self.back.show_face(self.grid.current)
