"""The two sides of a creature's or a hero's card, in a box of 500 by 700."""

import math

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap

from vtt.display import Back, DeckCard, Emblem, Front, PlayingCard, kind_name
from vtt.platform.short_names import initial_of
from vtt.qt.art.cache import Pictures, pixels, rendered, stamp
from vtt.qt.art.card_back import paint_back, paint_frame, paint_outline
from vtt.qt.art.deck import paint_deck_card
from vtt.qt.art.drawings import drawing
from vtt.qt.art.lettering import title_font, write
from vtt.qt.art.playing_cards import BOX, card_outline, paint_deck_back, paint_playing_card, stock_colour
from vtt.qt.art.shapes import paint_circle, radial
from vtt.qt.art.theme import faded, theme

ASPECT = BOX.width() / BOX.height()

_WINDOW = QRectF(26, 26, 448, 560)
_NAME_PLATE = QRectF(30, 590, 440, 94)


class DeckBack(Struct, frozen=True):
    pass


class DistantCard(Struct, frozen=True):
    card: PlayingCard


Face = Front | Back | PlayingCard | DistantCard | DeckBack | DeckCard


def face_pixmap(face: Face, pictures: Pictures, size: QSize) -> QPixmap:
    return rendered(face, size, BOX.size(), lambda painter: paint_face(painter, face, pictures))


def stamp_face(painter: QPainter, box: QRectF, face: Face, pictures: Pictures) -> None:
    stamp(painter, box, face_pixmap(face, pictures, pixels(painter, box.size())))


def paint_face(painter: QPainter, face: Face, pictures: Pictures) -> None:
    match face:
        case Front():
            _paint_front(painter, face, pictures)
        case Back():
            paint_back(painter, face)
        case PlayingCard():
            paint_playing_card(painter, face)
        case DistantCard():
            paint_playing_card(painter, face.card, distant=True)
        case DeckCard():
            painter.fillPath(card_outline(), stock_colour())
            paint_deck_card(painter, face)
        case DeckBack():
            paint_deck_back(painter)


def _paint_front(painter: QPainter, front: Front, pictures: Pictures) -> None:
    paint_frame(painter, BOX)
    if not pictures.paint(painter, front.picture, _WINDOW):
        paint_emblem(painter, _WINDOW, front.name, front.emblem)
    paint_outline(painter, _WINDOW)
    on_one_line = QFontMetricsF(title_font(44)).horizontalAdvance(front.name) <= _NAME_PLATE.width()
    if on_one_line:
        write(painter, _NAME_PLATE, front.name, title_font(64), theme().text)
    else:
        write(
            painter,
            _NAME_PLATE.adjusted(0, -6, 0, 8),
            front.name,
            title_font(40),
            theme().text,
            wrap=True,
            smallest=0.5,
        )


def paint_emblem(painter: QPainter, box: QRectF, name: str, emblem: Emblem = "", size: float = 0.3) -> None:
    """For want of a picture: its initial or its kind's sign on a medallion, among rays of its own."""
    colours, radius = theme(), min(box.width(), box.height()) * size
    glow = radial(box.center(), box.height() * 0.65, {0: QColor(colours.band).lighter(170), 1: colours.frame})
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.fillRect(box, QColor(colours.paper) if colours.outlined else glow)
    painter.translate(box.center())
    points = 8 + 2 * (sum(map(ord, kind_name(name))) % 5)
    for ray in range(points * 6):
        angle = math.tau * ray / (points * 6)
        reach = radius * (3 if ray % 6 == 0 else 1.75 if ray % 3 == 0 else 1.4)
        painter.setPen(QPen(faded(colours.accent, 0.75 if ray % 3 == 0 else 0.4), radius * 0.018))
        painter.drawLine(QPointF(), QPointF(reach * math.sin(angle), -reach * math.cos(angle)))
    fill = colours.band if emblem and colours.outlined else colours.frame
    for scale, width in ((1.08, 0.05), (0.95, 0.015)):
        paint_circle(painter, QPointF(), radius * scale, fill, colours.accent, radius * width)
    medallion = QRectF(-radius, -radius, 2 * radius, 2 * radius)
    if emblem:
        drawing(f"emblems/{emblem}").render(painter, medallion)
    else:
        initial = initial_of(name)
        write(
            painter, medallion.adjusted(0, 0, 0, radius / 10), initial, title_font(radius * 1.3), colours.text
        )
    painter.restore()
