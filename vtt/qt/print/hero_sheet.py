"""A hero's sheet: a whole page, with room to write."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.display import Stat
from vtt.features.printing import HeroSheet, Track
from vtt.platform.i18n import _
from vtt.qt.art.band import paint_band
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import paint_emblem
from vtt.qt.art.lettering import LEFT, RIGHT, TOP_LEFT, body_font, title_font, write
from vtt.qt.art.shapes import paint_rounded, split
from vtt.qt.art.suits import paint_suit
from vtt.qt.art.theme import theme
from vtt.qt.print.sections import paint_column

# In millimetres. About the unit of a printed card, so that the same sizes of text look alike.
UNIT = 0.125

_PADDING, _GAP = 40, 28
_NAME_HEIGHT, _PORTRAIT = 128, QSizeF(432, 540)
_TRACK_HEIGHT = 190
_MOST_TICKS = 60


def paint_hero_sheet(painter: QPainter, sheet: HeroSheet, size: QSizeF, pictures: Pictures) -> None:
    page = QRectF(QPointF(), size)
    _frame(painter, page, 5, 24)
    _frame(painter, page.adjusted(12, 12, -12, -12), 1.5, 14)
    inside = page.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
    _paint_name(painter, sheet, QRectF(inside.topLeft(), QSizeF(inside.width(), _NAME_HEIGHT)))
    portrait = QRectF(inside.topLeft() + QPointF(0, _NAME_HEIGHT + _GAP), _PORTRAIT)
    if not pictures.paint(painter, sheet.front.picture, portrait):
        paint_emblem(painter, portrait, sheet.front.name)
    _frame(painter, portrait, 4)
    beside = QRectF(portrait.topRight() + QPointF(_GAP, 0), QPointF(inside.right(), portrait.bottom()))
    _paint_profile(painter, sheet, beside)
    tracks = QRectF(inside.left(), portrait.bottom() + _GAP, inside.width(), _TRACK_HEIGHT)
    shares = [1 if track.maximum is None else 2.2 for track in sheet.tracks]
    for track, box in zip(sheet.tracks, split(tracks, shares, _GAP), strict=True):
        _paint_track(painter, track, box)
    rest = QRectF(tracks.bottomLeft() + QPointF(0, _GAP), inside.bottomRight())
    for sections, box in zip(sheet.columns, split(rest, [1] * len(sheet.columns), _GAP), strict=True):
        paint_column(painter, sections, box)


def _frame(painter: QPainter, box: QRectF, width: float, radius: float = 0, fill: str = "") -> None:
    paint_rounded(painter, box, radius, fill or None, theme().accent, width)


def _paint_name(painter: QPainter, sheet: HeroSheet, box: QRectF) -> None:
    colours = theme()
    _frame(painter, box, 3, 10, colours.frame)
    name, game = split(box.adjusted(30, 6, -30, 0), [3, 1], _GAP)
    write(painter, name, sheet.front.name, title_font(88), colours.text, LEFT, smallest=0.4)
    write(painter, game, sheet.game, title_font(32), colours.accent, RIGHT)


def _paint_profile(painter: QPainter, sheet: HeroSheet, box: QRectF) -> None:
    colours = theme()
    player = QRectF(box.left(), box.top(), box.width(), 50)
    write(painter, player, _("Player"), title_font(24), colours.band, LEFT)
    painter.setPen(QPen(QColor(colours.accent), 1.2))
    painter.drawLine(QLineF(player.bottomLeft(), player.bottomRight()))
    story = QRectF(box.left(), player.bottom() + 14, box.width(), 156)
    face = body_font(34, italic=True)
    write(painter, story, sheet.description, face, colours.ink, TOP_LEFT, wrap=True)
    scores = QRectF(box.left(), story.bottom() + 10, box.width(), 160)
    numbers = QRectF(scores.bottomLeft() + QPointF(0, 16), box.bottomRight())
    for stats, row, fill in ((sheet.scores, scores, colours.paper), (sheet.numbers, numbers, "")):
        for stat, cell in zip(stats, split(row, [1] * len(stats), 16), strict=True):
            _paint_stat(painter, stat, cell, fill)


def _paint_stat(painter: QPainter, stat: Stat, box: QRectF, fill: str) -> None:
    colours = theme()
    _frame(painter, box, 2.5, 12, fill)
    value = box.adjusted(8, 4, -8, -42)
    if stat.suit:
        paint_suit(painter, stat.suit, value.center() + QPointF(-42, 4), 58)
        value.setLeft(value.center().x() - 4)
        value.setWidth(84)
    write(painter, value, stat.value, body_font(box.height() * 0.56, bold=True), colours.ink, smallest=0.4)
    label = QRectF(box.left() + 8, box.bottom() - 46, box.width() - 16, 40)
    write(painter, label, stat.label, title_font(23), colours.band)


def _paint_track(painter: QPainter, track: Track, box: QRectF) -> None:
    band = QRectF(box.left(), box.top(), box.width(), 44)
    paint_band(painter, band, track.label, 27, "" if track.maximum is None else str(track.maximum))
    _frame(painter, box, 2.5)
    if not track.maximum or track.maximum > _MOST_TICKS:
        return
    room = box.adjusted(12, band.height() + 10, -12, -10)
    # As many rows as give the largest boxes.
    side, across = max(
        (min(64, room.height() / rows, room.width() / columns), columns)
        for rows in (1, 2, 3)
        for columns in [math.ceil(track.maximum / rows)]
    )
    corner = room.center() - QPointF(across, math.ceil(track.maximum / across)) * side / 2
    for index in range(track.maximum):
        row, column = divmod(index, across)
        tick = QRectF(corner + QPointF(column, row) * side, QSizeF(side, side)).adjusted(4, 4, -4, -4)
        _frame(painter, tick, 2, 8)
        write(painter, tick, str(index + 1), body_font(side * 0.42), "#777777")
