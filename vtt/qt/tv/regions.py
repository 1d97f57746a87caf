"""Where things go on a screen of any shape. Its short side is always 1080 units."""

import math

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF

from vtt.qt.art.cards import ASPECT
from vtt.qt.scene import layout

WIDESCREEN = QSizeF(1920, 1080)
_SEAT, _BADGE, _CARD, _CARD_ON_A_MAP = 138, 45, 210, 160


def units_for(shape: QSizeF) -> QSizeF:
    """Shapes between 3:2 and 2:3 are letterboxed, because neither layout suits them."""
    long, short = max(shape.width(), shape.height()), max(1, min(shape.width(), shape.height()))
    length = round(1080 * min(2.4, max(1.6, long / short)))
    return QSizeF(length, 1080) if shape.width() >= shape.height() else QSizeF(1080, length)


class Regions(Struct, frozen=True, kw_only=True):
    # Televisions crop their edges, so everything keeps 5% from them.
    safe: QRectF
    heading: QRectF
    # The scene's name, under the heading of a fight.
    place: QRectF
    turn: QRectF
    upcoming: QRectF
    figures: QRectF
    deck: QRectF
    hand: QRectF
    dice: QRectF
    # Beside the hand or the dice on a wide screen, whose left edge then moves; under them on a tall one.
    words: QRectF
    pot: QRectF
    seats: list[QRectF]
    # How many lines of badges have room above each seat.
    badge_lines: int
    # All that is free between the header and the seats.
    stage: QRectF
    wide: bool


def regions_of(size: QSizeF, seat_count: int, badges: int = 0, *, on_a_map: bool = False) -> Regions:
    """`badges` is the most that any one seat has. A draw `on_a_map` is smaller and lower, to cover less."""
    across, down = size.width() * 0.05, size.height() * 0.05
    safe = QRectF(across, down, size.width() - 2 * across, size.height() - 2 * down)
    wide = size.width() > size.height()
    rows = max(1, math.ceil(seat_count / (6 if wide else 2 if seat_count <= 4 else 3)))
    # One line is always kept free, so that the first badge moves nothing.
    badge_lines = 2 if badges > 1 and rows <= (1 if wide else 2) else 1
    scale = min(1, (1.8 if wide else 3.3) / rows)
    last_row = safe.adjusted(0, safe.height() - _SEAT * scale, 0, 0)
    seats = layout.seat_rows(last_row, seat_count, rows, _BADGE * badge_lines * scale)
    floor = min((seat.top() for seat in seats), default=safe.bottom()) - _BADGE * badge_lines * scale - 8
    left, right, third = safe.left(), safe.right(), safe.width() * (0.27 if wide else 0.5)
    header = QRectF(left, safe.top(), safe.width(), 64)
    turn = header.adjusted(third, 0, -third, 0) if wide else header.translated(0, 74)
    floor, card = (safe.bottom(), _CARD_ON_A_MAP) if on_a_map and not seats else (floor, _CARD)
    top = floor - card - (0 if wide else 290)
    deck = QRectF(left, top, card * ASPECT, card)
    if wide:
        pot = QRectF(right - 300, top - 20, 300, 150)
        words = QRectF(deck.right() + 54, top, pot.left() - deck.right() - 90, card)
        hand, dice = words.adjusted(0, 0, -440, 0), QRectF(left, top - 14, safe.width() * 0.61, 176)
    else:
        hand, dice = (
            QRectF(deck.right() + 40, top, right - deck.right() - 40, card),
            QRectF(left, top + 20, safe.width(), 170),
        )
        pot = QRectF(right - 270, top + card + 26, 270, 135)
        words = QRectF(left, top + card + 36, pot.left() - left - 20, _CARD)
    return Regions(
        safe=safe,
        heading=header.adjusted(0, 0, third - safe.width(), 0),
        place=QRectF(left, header.top() + 42, third, 42),
        turn=turn,
        upcoming=header.adjusted(safe.width() - third + 30, 0, 0, 0),
        figures=QRectF(left, turn.bottom() + 18, safe.width(), top - turn.bottom() - 66),
        deck=deck,
        hand=hand,
        dice=dice,
        words=words,
        pot=pot,
        seats=seats,
        badge_lines=badge_lines,
        stage=QRectF(left, turn.bottom() + 10, safe.width(), floor - turn.bottom() - 10),
        wide=wide,
    )
