"""A link as a QR code."""

from functools import lru_cache

import segno
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.qt.art.shapes import centred, paint_rounded
from vtt.qt.art.theme import theme


@lru_cache(maxsize=2)
def _modules(link: str) -> QImage:
    """One pixel each, with the blank margin that the standard asks for."""
    rows = [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=4)]
    dots = bytes(0 if dark else 255 for row in rows for dark in row)
    return QImage(dots, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()


def paint_code(painter: QPainter, box: QRectF, link: str) -> None:
    """Black on white in every theme, and never smoothed: a camera needs the contrast."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(box, _modules(link))
    painter.restore()


class CodeView(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.link = ""
        self.setFixedSize(side, side)

    def show_link(self, link: str) -> None:
        self.link = link
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            box = QRectF(self.rect())
            if self.link:
                paint_code(painter, box, self.link)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_rounded(painter, box.adjusted(1, 1, -1, -1), 6, theme().field, theme().line)
            phone = centred(QSizeF(box.width() * 0.28, box.height() * 0.52), box.center())
            paint_rounded(painter, phone, 10, edge=theme().muted)
            painter.drawRoundedRect(phone.adjusted(5, 14, -5, -18), 2, 2)
