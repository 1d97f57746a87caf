"""The faces and the back of the deck, in a box of 500 by 700."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from vtt.display import ACE, HOME_THEME, JACK, JOKER, KING, QUEEN, UNKNOWN_RANK, PlayingCard
from vtt.qt.art.drawings import paint_deck_drawing
from vtt.qt.art.lettering import LEFT, body_font, write
from vtt.qt.art.shapes import moved, use_colours
from vtt.qt.art.suits import paint_suit, suit_colour
from vtt.qt.art.theme import theme

BOX = QRectF(0, 0, 500, 700)
CORNER = 28
_COLOURS = HOME_THEME
_STOCK = "#f4ead0"
_COURTS = {JACK: "jack", QUEEN: "queen", KING: "king"}


def _sides(*rows: float) -> list[tuple[float, float]]:
    return [(column, row) for row in rows for column in (-1, 1)]


_FOUR_ROWS = _sides(-1, -1 / 3, 1 / 3, 1)
# Columns and rows from -1 to 1.
_PIPS: dict[int, list[tuple[float, float]]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _sides(-1, 1),
    5: [*_sides(-1, 1), (0, 0)],
    6: _sides(-1, 0, 1),
    7: [*_sides(-1, 0, 1), (0, -0.5)],
    8: [*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)],
    9: [*_FOUR_ROWS, (0, 0)],
    10: [*_FOUR_ROWS, (0, -2 / 3), (0, 2 / 3)],
}


def stock_colour() -> QColor:
    return QColor(theme().paper if theme().outlined else _STOCK)


def card_outline() -> QPainterPath:
    outline = QPainterPath()
    outline.addRoundedRect(BOX, CORNER, CORNER)
    return outline


def paint_deck_back(painter: QPainter) -> None:
    painter.fillPath(card_outline(), QColor(_STOCK))
    paint_deck_drawing(painter, "back", BOX.adjusted(16, 16, -16, -16))


def paint_playing_card(painter: QPainter, card: PlayingCard, *, distant: bool = False) -> None:
    """`distant` gives the rank half of the card, to be read across a room."""
    painter.fillPath(card_outline(), stock_colour())
    if card.rank == JOKER:
        _paint_picture(
            painter, "joker-red" if card.suit == "hearts" else "joker-black", QRectF(50, 30, 400, 640)
        )
    elif card.suit is None:
        write(painter, BOX.adjusted(30, 0, -30, -30), card.rank_sign, body_font(420, bold=True), _COLOURS.ink)
    elif card.rank == UNKNOWN_RANK:
        paint_suit(painter, card.suit, BOX.center(), 320)
    elif distant:
        rank = body_font(330, bold=True)
        write(painter, QRectF(28, 10, 330, 270), card.rank_sign, rank, suit_colour(card.suit), LEFT)
        paint_suit(painter, card.suit, QPointF(112, 380), 160)
        paint_middle(painter, card, QRectF(225, 285, 240, 384))
    else:
        paint_middle(painter, card, QRectF(132, 150, 236, 400))
        _paint_index(painter, card)
        with moved(painter, BOX.bottomRight(), turn=180):
            _paint_index(painter, card)


def _paint_index(painter: QPainter, card: PlayingCard) -> None:
    face = body_font(178, bold=True)
    write(painter, QRectF(22, 2, 200, 140), card.rank_sign, face, suit_colour(card.suit), LEFT)
    if card.suit:
        paint_suit(painter, card.suit, QPointF(68, 215), 98)


def _paint_picture(painter: QPainter, name: str, panel: QRectF) -> None:
    paint_deck_drawing(painter, name, panel)
    use_colours(painter, edge=_COLOURS.accent, width=min(6, panel.width() / 39))
    painter.drawRect(panel)


def paint_middle(painter: QPainter, card: PlayingCard, panel: QRectF) -> None:
    if card.suit is None:
        return
    if card.rank in _COURTS:
        _paint_picture(painter, f"{_COURTS[card.rank]}-{card.suit}", panel)
        return
    use_colours(painter, stock_colour() if theme().outlined else _COLOURS.paper, _COLOURS.accent, 3)
    painter.drawRect(panel)
    if card.rank == ACE:
        painter.drawEllipse(panel.center(), panel.width() * 0.45, panel.height() * 0.38)
        paint_suit(painter, card.suit, panel.center(), panel.width() * 0.7)
    for column, row in _PIPS.get(card.rank, ()):
        centre = panel.center() + QPointF(column * panel.width() * 0.28, row * panel.height() * 0.365)
        paint_suit(painter, card.suit, centre, panel.width() * 0.31, inverted=row > 0)
