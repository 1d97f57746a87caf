"""The back of a card, 500 units wide. Its special rules come before its description when room is short."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from vtt.display import Back, StatBlock
from vtt.qt.art.band import paint_band
from vtt.qt.art.chips import paint_chip
from vtt.qt.art.lettering import CENTRE, LEFT, TOP_LEFT, body_font, largest, text_height, title_font, write
from vtt.qt.art.playing_cards import BOX, CORNER
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.suits import paint_suit
from vtt.qt.art.theme import faded, theme

_BAND, _ROW, _MARGIN, _EDGE, _HEAD = 31, 70, 12, 26, 96
BLOCK_HEIGHT = _BAND + _ROW
_PROSE_WIDTH = BOX.width() - 2 * (_EDGE + _MARGIN)
_SMALLEST_PROSE, _GOOD_RULES, _GOOD_DESCRIPTION = 14, 24, 17
# The statistics are set lower, by steps, to make room for rules.
_TIGHT = 0.67
_SQUEEZES = (1, 0.8, _TIGHT)
_RULE_GAP = 0.15


def paint_outline(painter: QPainter, box: QRectF, radius: float = 0) -> None:
    paint_rounded(painter, box, radius, edge=theme().accent, width=2.5)


def paint_frame(painter: QPainter, box: QRectF) -> None:
    """The dark frame with a brass line that both sides of a card have."""
    paint_rounded(painter, box, CORNER, theme().frame)
    paint_outline(painter, box.adjusted(10, 10, -10, -10), 19)


def rules_of(back: Back) -> list[str]:
    return [line for line in back.special_rules.splitlines() if line.strip()]


def _rule_heights(back: Back, size: int) -> list[tuple[str, float]]:
    """Each with the gap that sets it apart from the next."""
    rules = rules_of(back)
    return [(rule, text_height(rule, body_font(size), _PROSE_WIDTH) + size * _RULE_GAP) for rule in rules]


def _rules_height(back: Back, size: int) -> float:
    return sum(height for _rule, height in _rule_heights(back, size))


def _description_height(back: Back, size: int) -> float:
    return text_height(back.description, body_font(size, italic=bool(back.special_rules)), _PROSE_WIDTH)


def _block_height(block: StatBlock, squeeze: float) -> float:
    """One of words gives up only the room that they do not need, and may take a little more."""
    words = text_height(block.text, body_font(_GOOD_DESCRIPTION), _PROSE_WIDTH)
    return min(BLOCK_HEIGHT * 1.1, max(BLOCK_HEIGHT * squeeze, (words + 4) * BLOCK_HEIGHT / _ROW))


def _prose_box(back: Back, height: float, squeeze: float) -> QRectF:
    """The statistics are placed first, from the bottom, so that no description can push them off."""
    bottom = height - _EDGE - sum(_block_height(block, squeeze) for block in back.blocks)
    return QRectF(_EDGE + _MARGIN, _HEAD + 7, _PROSE_WIDTH, bottom - _HEAD - 12)


def height_for(back: Back, rules_size: int) -> float:
    """How tall the card would have to be for its rules to have that size."""
    prose = _rules_height(back, rules_size) + _description_height(back, round(rules_size * 0.8))
    lacking = prose - _prose_box(back, BOX.height(), _SQUEEZES[1]).height()
    return BOX.height() + (max(0, lacking + 2) if back.special_rules else 0)


def paint_back(painter: QPainter, back: Back, height: float = BOX.height(), rules_size: int = 0) -> None:
    """With a `rules_size`, the description gives way altogether before the rules are set any smaller."""
    colours, page = theme(), QRectF(_EDGE, _HEAD, BOX.width() - 2 * _EDGE, height - _HEAD - _EDGE)
    paint_frame(painter, QRectF(0, 0, BOX.width(), height))
    name = QRectF(32, 18, 436 if back.cost is None else 366, 76)
    write(painter, name, back.name, title_font(44), colours.text, LEFT, wrap=True, smallest=0.5)
    if back.cost is not None:
        _paint_cost(painter, QRectF(406, 20, 68, 68), back.cost)
    painter.fillRect(page, QColor(colours.paper))
    wanted = _rules_height(back, rules_size or _GOOD_RULES) + _description_height(back, _GOOD_RULES)
    enough = (one for one in _SQUEEZES if wanted <= _prose_box(back, height, one).height())
    squeeze = next(enough, _TIGHT) if back.special_rules else 1
    _paint_prose(painter, back, _prose_box(back, height, squeeze), rules_size)
    top = page.bottom() - sum(_block_height(block, squeeze) for block in back.blocks)
    for block in back.blocks:
        tall = _block_height(block, squeeze)
        paint_block(painter, block, QRectF(page.left(), top, page.width(), tall))
        top += tall
    paint_outline(painter, page)


def _paint_cost(painter: QPainter, box: QRectF, cost: int) -> None:
    if theme().outlined:
        paint_outline(painter, box, box.width() / 2)
        write(painter, box.adjusted(8, 0, -8, -3), str(cost), body_font(44, bold=True), theme().ink)
    else:
        paint_chip(painter, box, label=str(cost))


def _paint_prose(painter: QPainter, back: Back, box: QRectF, rules_size: int) -> None:
    roomy = box.height() > 250
    sizes = range(_SMALLEST_PROSE, (rules_size or (38 if roomy else 28)) + 1)

    def rules_fit(size: int) -> bool:
        beside = min(size, max(_GOOD_DESCRIPTION, round(size * 0.8)))
        kept = 0 if rules_size else min(_description_height(back, beside), box.height() * 0.6)
        return _rules_height(back, size) + kept <= box.height()

    size = largest(sizes, rules_fit)
    above = box.adjusted(0, 0, 0, -min(box.height(), _rules_height(back, size)))
    _paint_rules(painter, back, QRectF(above.bottomLeft(), box.bottomRight()), size)
    least = round(rules_size * 0.7) or _SMALLEST_PROSE
    most = max(least, size if back.special_rules else sizes[-1])
    size = largest(range(least, most + 1), lambda one: _description_height(back, one) <= above.height())
    if above.height() >= size * 1.3:
        write(
            painter,
            above,
            back.description,
            body_font(size, italic=bool(back.special_rules)),
            theme().ink,
            CENTRE if roomy and not back.special_rules else TOP_LEFT,
            wrap=True,
            # In a PDF the same text may take one line more.
            smallest=max(least, size - 1) / size,
        )


def _paint_rules(painter: QPainter, back: Back, box: QRectF, size: int) -> None:
    """On alternating grounds, so that the eye finds where each begins."""
    top, colours = box.top(), theme()
    for index, (rule, needed) in enumerate(_rule_heights(back, size)):
        line = QRectF(box.left(), top, box.width(), needed * box.height() / _rules_height(back, size))
        if not index % 2:
            painter.fillRect(line.adjusted(-_MARGIN, 0, _MARGIN, 0), faded(colours.band, 0.13))
        write(painter, line, rule, body_font(size), colours.ink, LEFT, wrap=True, smallest=0.8)
        top = line.bottom()


def paint_block(painter: QPainter, block: StatBlock, box: QRectF) -> None:
    """Its lettering follows the box's height."""
    colours, unit = theme(), box.height() / BLOCK_HEIGHT
    # Titles and labels stay legible on paper, and the numbers give way.
    small = max(unit, 0.76)
    row = box.adjusted(0, _BAND * small, 0, 0)
    number = row.height() - 28 * small
    paint_band(painter, QRectF(box.topLeft(), row.topRight()), block.title, 22 * small)
    if block.text:
        inside = row.adjusted(_MARGIN, 1, -_MARGIN, -1)
        write(painter, inside, block.text, body_font(25 * small), colours.ink, LEFT, wrap=True)
    # Equal columns, unless a long label among many needs more than its share.
    shares = [max(len(stat.label), 5 if len(block.stats) > 4 else 20) for stat in block.stats]
    left = row.left() + 4
    for stat, share in zip(block.stats, shares, strict=True):
        width = (row.width() - 8) * share / sum(shares)
        cell = QRectF(left + 2, row.top(), width - 4, number)
        left += width
        write(painter, cell, stat.value, body_font(number, bold=True), colours.ink)
        under = QRectF(cell.left(), cell.bottom() - 2 * small, cell.width(), 26 * small)
        if stat.suit:
            paint_suit(painter, stat.suit, under.center() + QPointF(0, small), 23 * small)
        else:
            write(painter, under, stat.label, body_font(24 * small), colours.ink)
