"""The coloured strip that titles a block of a card or a sheet."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from vtt.qt.art.lettering import LEFT, RIGHT, body_font, title_font, write
from vtt.qt.art.theme import theme

_MARGIN = 12


def paint_band(painter: QPainter, band: QRectF, title: str, size: float, aside: str = "") -> None:
    colours = theme()
    if colours.outlined:
        painter.setPen(QPen(QColor(colours.band), 1.5, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(band.topLeft(), band.topRight())
        painter.drawLine(band.bottomLeft(), band.bottomRight())
    else:
        painter.fillRect(band, QColor(colours.band))
    inside, ink = band.adjusted(_MARGIN, 2, -_MARGIN, 0), colours.band if colours.outlined else colours.paper
    # The titles' face is wide. A long title is better read in the narrow one than made smaller.
    fits = QFontMetricsF(title_font(size)).horizontalAdvance(title) <= inside.width()
    write(painter, inside, title, title_font(size) if fits else body_font(size * 1.1, bold=True), ink, LEFT)
    if aside:
        write(painter, inside.translated(0, -2), aside, body_font(size, italic=True), ink, RIGHT)
