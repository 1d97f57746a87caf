"""A map's card, large, where it is looked at before it is opened."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.features.maps.card import MapCard
from vtt.qt.art.cache import SMOOTH, Pictures
from vtt.qt.art.surfaces import paint_felt
from vtt.qt.maps.plan import paint_plan


class PlanView(QWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self._pictures = pictures
        self.card: MapCard | None = None

    def show_card(self, card: MapCard) -> None:
        self.card = card
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_felt(painter, box := QRectF(self.rect()))
            painter.setRenderHints(SMOOTH)
            if self.card:
                paint_plan(painter, box.adjusted(12, 12, -12, -12), self.card, self._pictures, 14)
