"""A label of fixed height whose text shrinks to fit, so that the table never jumps as the words change."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.qt.art.lettering import LEFT, write
from vtt.qt.art.theme import theme
from vtt.qt.models.rows import plain_tooltip


class FittedText(QWidget):
    def __init__(self, font: QFont, colour: str, lines: float = 1) -> None:
        """`colour` names one of the theme's."""
        super().__init__()
        self.text = ""
        self._font, self._colour, self._wraps = font, colour, lines > 1
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(round(QFontMetrics(font).height() * lines))

    def setFixedWidth(self, width: int) -> None:
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        super().setFixedWidth(width)

    def say(self, text: str) -> None:
        if text == self.text:
            return
        self.text = text
        self.setAccessibleName(text)
        self.setToolTip(plain_tooltip(text))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = getattr(theme(), self._colour)
            write(
                painter,
                QRectF(self.rect()),
                self.text,
                self._font,
                colour,
                LEFT,
                wrap=self._wraps,
                smallest=0.7,
            )
