"""A strip of felt with just the deck and the open hand, for pages that have no table."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QGraphicsView

from vtt.display import Hand, TableView
from vtt.platform.i18n import _
from vtt.qt.art.cache import SMOOTH, Pictures
from vtt.qt.art.cards import DeckBack
from vtt.qt.scene.scene import TableScene
from vtt.qt.scene.spoken import spoken


class HandStrip(QGraphicsView):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.table = TableScene(pictures, self)
        self.table.setSceneRect(0, 0, 440, 124)
        self.table.pot.hide()
        self.table.deck.put(QRectF(12, 16, 70, 98))
        self.table.deck.hold(30, DeckBack())
        self.setScene(self.table)
        self.setAccessibleName(_("Table"))
        self.setFixedSize(440, 124)
        self.setRenderHints(SMOOTH)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_hand(self, hand: Hand | None) -> None:
        self.table.motion.finish()
        self.setAccessibleDescription(spoken(TableView(hand=hand)))
        self.table.lay_hand(hand, QRectF(104, 18, 326, 98), self.table.deck.home.translated(-100, 0))
