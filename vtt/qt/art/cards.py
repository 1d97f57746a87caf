"""The two sides of a creature's or a hero's card, in a box of 500 by 700."""

import math

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap, QRadialGradient

from vtt.display import Back, DeckCard, Front, PlayingCard, StatBlock, kind_name
from vtt.qt.art.band import paint_band
from vtt.qt.art.cache import Pictures, rendered
from vtt.qt.art.chips import paint_chip
from vtt.qt.art.deck import paint_deck_card
from vtt.qt.art.lettering import CENTRE, LEFT, TOP_LEFT, body_font, largest, text_height, title_font, write
from vtt.qt.art.playing_cards import BOX, card_outline, paint_deck_back, paint_playing_card, stock_colour
from vtt.qt.art.suits import paint_suit
from vtt.qt.art.theme import faded, theme

ASPECT = BOX.width() / BOX.height()

_WINDOW = QRectF(26, 26, 448, 560)
_NAME_PLATE = QRectF(30, 590, 440, 94)
_PAGE = QRectF(26, 96, 448, 578)
_BAND_HEIGHT, _ROW_HEIGHT, _MARGIN = 31, 70, 15
_SMALLEST_PROSE = 14


class DeckBack(Struct, frozen=True):
    pass


class DistantCard(Struct, frozen=True):
    card: PlayingCard


Face = Front | Back | PlayingCard | DistantCard | DeckBack | DeckCard


def face_pixmap(face: Face, pictures: Pictures, size: QSize) -> QPixmap:
    return rendered(face, size, BOX.size(), lambda painter: paint_face(painter, face, pictures))


def paint_face(painter: QPainter, face: Face, pictures: Pictures) -> None:
    match face:
        case Front():
            _paint_front(painter, face, pictures)
        case Back():
            _paint_back(painter, face)
        case PlayingCard():
            paint_playing_card(painter, face)
        case DistantCard():
            paint_playing_card(painter, face.card, distant=True)
        case DeckCard():
            painter.fillPath(card_outline(), stock_colour())
            paint_deck_card(painter, face)
        case DeckBack():
            paint_deck_back(painter)


def _outline(painter: QPainter, box: QRectF, radius: float = 0) -> None:
    painter.setPen(QPen(QColor(theme().accent), 2.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, radius, radius)


def _paint_frame(painter: QPainter) -> None:
    painter.fillPath(card_outline(), QColor(theme().frame))
    _outline(painter, BOX.adjusted(10, 10, -10, -10), 19)


def _paint_front(painter: QPainter, front: Front, pictures: Pictures) -> None:
    _paint_frame(painter)
    if not pictures.paint(painter, front.picture, _WINDOW):
        paint_emblem(painter, _WINDOW, front.name)
    _outline(painter, _WINDOW)
    on_one_line = QFontMetricsF(title_font(44)).horizontalAdvance(front.name) <= _NAME_PLATE.width()
    if on_one_line:
        write(painter, _NAME_PLATE, front.name, title_font(64), theme().text)
    else:
        write(painter, _NAME_PLATE.adjusted(0, -6, 0, 8), front.name, title_font(40), theme().text, wrap=True)


def paint_emblem(painter: QPainter, box: QRectF, name: str) -> None:
    """For a card with no picture: its initial on a medallion, among rays that its name decides."""
    colours, radius = theme(), min(box.width(), box.height()) * 0.3
    glow = QRadialGradient(box.center(), box.height() * 0.65)
    glow.setColorAt(0, QColor(colours.band).lighter(170))
    glow.setColorAt(1, QColor(colours.frame))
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
    painter.setBrush(QColor(colours.frame))
    for scale, width in ((1.08, 0.05), (0.95, 0.015)):
        painter.setPen(QPen(QColor(colours.accent), radius * width))
        painter.drawEllipse(QPointF(), radius * scale, radius * scale)
    initial = next((letter for letter in name if letter.isalnum()), "?").upper()
    write(
        painter,
        QRectF(-radius, -radius, 2 * radius, 2.1 * radius),
        initial,
        title_font(radius * 1.3),
        colours.text,
    )
    painter.restore()


def _paint_back(painter: QPainter, back: Back) -> None:
    colours = theme()
    _paint_frame(painter)
    write(
        painter,
        QRectF(32, 18, 436 if back.cost is None else 366, 76),
        back.name,
        title_font(44),
        colours.text,
        LEFT,
        smallest=0.5,
    )
    if back.cost is not None:
        _paint_cost(painter, QRectF(406, 20, 68, 68), back.cost)
    painter.fillRect(_PAGE, QColor(colours.paper))
    # The statistics are placed first, from the bottom, so that no description can push them off.
    top = _PAGE.bottom() - len(back.blocks) * (_BAND_HEIGHT + _ROW_HEIGHT)
    _paint_prose(
        painter, back, QRectF(_PAGE.topLeft(), QPointF(_PAGE.right(), top)).adjusted(_MARGIN, 7, -_MARGIN, -5)
    )
    for block in back.blocks:
        _paint_block(painter, block, top)
        top += _BAND_HEIGHT + _ROW_HEIGHT
    _outline(painter, _PAGE)


def _paint_cost(painter: QPainter, box: QRectF, cost: int) -> None:
    if theme().outlined:
        _outline(painter, box, box.width() / 2)
        write(painter, box.adjusted(8, 0, -8, -3), str(cost), body_font(44, bold=True), theme().ink)
    else:
        paint_chip(painter, box, label=str(cost))


def _paint_prose(painter: QPainter, back: Back, box: QRectF) -> None:
    roomy = box.height() > 250

    def height_of_rules(size: int) -> float:
        return text_height(back.special_rules, body_font(size, bold=True, italic=True), box.width())

    def fits(size: int) -> bool:
        return (
            text_height(back.description, body_font(size), box.width()) + height_of_rules(size)
            <= box.height()
        )

    size = largest(range(_SMALLEST_PROSE, 39 if roomy else 29), fits)
    plain, rules, rules_height = (
        body_font(size),
        body_font(size, bold=True, italic=True),
        height_of_rules(size),
    )
    split = box.bottom() - min(rules_height, box.height() / 2 if back.description else box.height())
    above = QRectF(box.topLeft(), QPointF(box.right(), split))
    below = QRectF(above.bottomLeft(), box.bottomRight())
    write(
        painter,
        above,
        back.description,
        plain,
        theme().ink,
        CENTRE if roomy else TOP_LEFT,
        wrap=True,
        # In a PDF the same text may take one line more.
        smallest=max(_SMALLEST_PROSE, size - 1) / size,
    )
    write(painter, below, back.special_rules, rules, theme().band, TOP_LEFT, wrap=True, smallest=0.8)


def _paint_block(painter: QPainter, block: StatBlock, top: float) -> None:
    colours = theme()
    band = QRectF(_PAGE.left(), top, _PAGE.width(), _BAND_HEIGHT)
    paint_band(painter, band, block.title, 22)
    row = QRectF(band.left(), band.bottom(), band.width(), _ROW_HEIGHT)
    if block.text:
        write(
            painter,
            row.adjusted(_MARGIN, 1, -_MARGIN, -1),
            block.text,
            body_font(25),
            colours.ink,
            LEFT,
            wrap=True,
        )
    # Equal columns, unless a long label among many needs more than its share.
    shares = [max(len(stat.label), 5 if len(block.stats) > 4 else 20) for stat in block.stats]
    left = row.left() + 4
    for stat, share in zip(block.stats, shares, strict=True):
        width = (row.width() - 8) * share / sum(shares)
        cell = QRectF(left + 2, row.top(), width - 4, 42)
        left += width
        write(painter, cell, stat.value, body_font(42, bold=True), colours.ink)
        under = QRectF(cell.left(), cell.bottom() - 2, cell.width(), 26)
        if stat.suit:
            paint_suit(painter, stat.suit, under.center() + QPointF(0, 1), 23)
        else:
            write(painter, under, stat.label, body_font(24), colours.ink)
