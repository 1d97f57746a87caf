"""The antagonist's card: a back whose lines fill in, with its face where a description would be."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPixmap

from vtt.campaign.views.case import Board
from vtt.qt.art.cache import Pictures, rendered
from vtt.qt.art.card_back import BLOCK_HEIGHT, paint_back, paint_outline
from vtt.qt.art.cards import paint_emblem
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.playing_cards import BOX
from vtt.qt.art.theme import faded, theme

_EDGE, _HEAD, _STRIP = 26, 96, 44


def dossier_pixmap(board: Board, pictures: Pictures, size: QSize) -> QPixmap:
    assert board.back
    back, face = board.back, board.face
    units = QSizeF(BOX.width(), BOX.width() * size.height() / size.width())

    def paint(painter: QPainter) -> None:
        paint_back(painter, replace(back, description=""), units.height())
        height = units.height() - _HEAD - _EDGE - BLOCK_HEIGHT * len(back.blocks)
        window = QRectF(_EDGE, _HEAD, units.width() - 2 * _EDGE, max(height, _STRIP))
        if not (face and pictures.paint(painter, face.picture, window)):
            paint_emblem(painter, window, face.name if face else "?")
        if back.description:
            strip = window.adjusted(0, window.height() - _STRIP, 0, 0)
            painter.fillRect(strip, faded("black", 0.75))
            write(
                painter, strip.adjusted(8, 0, -8, 0), back.description, body_font(27, bold=True), theme().bad
            )
        paint_outline(painter, window)

    return rendered(("dossier", back, face), size, units, paint)
