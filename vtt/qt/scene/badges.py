"""Effects on a card or a seat. One that helps is round with an arrow up; one that harms, spiked, down."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from vtt.display import Badge, Tone
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import paint_polygon, split
from vtt.qt.art.theme import faded, theme, tone_colour

# The share of its size at which a badge's text is still worth reading.
_LEGIBLE = 0.72


def _outline(box: QRectF, tone: Tone) -> QPainterPath:
    path, half = QPainterPath(), box.height() / 2
    if tone == "bad":
        body, middle = box.adjusted(half * 0.7, 0, -half * 0.7, 0), box.center().y()
        left, right = QPointF(box.left(), middle), QPointF(box.right(), middle)
        path.addPolygon(
            QPolygonF([left, body.topLeft(), body.topRight(), right, body.bottomRight(), body.bottomLeft()])
        )
        path.closeSubpath()
    else:
        radius = half if tone == "good" else half / 5
        path.addRoundedRect(box, radius, radius)
    return path


def paint_arrow(painter: QPainter, centre: QPointF, size: float, tone: Tone) -> None:
    """Up for good, down for bad."""
    rise = size * (0.45 if tone == "good" else -0.45)
    corners = (QPointF(0, -rise), QPointF(size / 2, rise), QPointF(-size / 2, rise))
    paint_polygon(painter, [centre + corner for corner in corners], tone_colour(tone))


def _room(box: QRectF, badge: Badge) -> QRectF:
    left, right = (0.15, 0.15) if badge.tone == "plain" else (0.8, 0.25)
    return box.adjusted(box.height() * left, -1, -box.height() * right, -1)


def _fits(text: str, room: QRectF) -> bool:
    return QFontMetricsF(body_font(room.height() * 0.88)).horizontalAdvance(text) * _LEGIBLE <= room.width()


def _name(badge: Badge) -> str:
    return badge.text.partition(": ")[0]


def _paint_badge(painter: QPainter, box: QRectF, badge: Badge) -> None:
    colours, room = theme(), _room(box, badge)
    colour = colours.bright if badge.tone == "plain" else tone_colour(badge.tone)
    painter.setPen(QPen(QColor(colours.accent if badge.tone == "plain" else colour), box.height() / 18))
    painter.setBrush(faded(colours.frame, 0.94))
    painter.drawPath(_outline(box, badge.tone))
    if badge.tone != "plain":
        centre = QPointF(box.left() + box.height() * 0.54, box.center().y())
        paint_arrow(painter, centre, box.height() * 0.44, badge.tone)
    # The name alone is better than the whole cut short.
    text = badge.text if _fits(badge.text, room) else _name(badge)
    write(painter, room, text, body_font(box.height() * 0.88), colour, smallest=0.6)


def _shared(line: QRectF, badges: Sequence[Badge]) -> list[tuple[QRectF, Badge]]:
    """Side by side if all of their names can be read; otherwise the first, and a count of the rest."""
    gap, weights = line.height() / 8, [len(_name(badge)) + 3 for badge in badges]
    placed = list(zip(split(line, weights, gap), badges, strict=True))
    if len(badges) == 1 or all(_fits(_name(badge), _room(box, badge)) for box, badge in placed):
        return placed
    tally = line.adjusted(line.width() - line.height() * 1.15, 0, 0, 0)
    return [(line.adjusted(0, 0, -tally.width() - gap, 0), badges[0]), (tally, Badge(f"+{len(badges) - 1}"))]


def paint_badges(
    painter: QPainter, first: QRectF, badges: Sequence[Badge], direction: int, most: int = 4
) -> None:
    """One under the other, or one above the other; those beyond `most` share the last line."""
    for index in range(min(most, len(badges))):
        line = first.translated(0, direction * index * first.height() * 1.08)
        for box, badge in _shared(line, badges[index : None if index == most - 1 else index + 1]):
            _paint_badge(painter, box, badge)
