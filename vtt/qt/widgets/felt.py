"""A piece of the table, for cards to lie on."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.qt.art.cache import Pictures
from vtt.qt.widgets.banners import paint_picture
from vtt.qt.widgets.basics import column, scrolling


class Felt(QWidget):
    def __init__(self, content: QWidget) -> None:
        """What does not fit on it scrolls."""
        super().__init__()
        self.area = scrolling(content)
        for part in (content, self.area.viewport()):
            part.setAutoFillBackground(False)
        self.setLayout(column(self.area, margin=8))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_picture(painter, QRectF(self.rect()), Pictures(), "")
