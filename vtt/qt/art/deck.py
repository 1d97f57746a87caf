"""The deck for a real table: each face carries its Event and Malus Verbis. In a box of 500 by 700."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from vtt.display import QUEEN, SUITS, DeckCard, Passage, PlayingCard
from vtt.qt.art.band import paint_band
from vtt.qt.art.cache import pixels, smooth_painter
from vtt.qt.art.lettering import LEFT, TOP_LEFT, as_written, body_font, text_height, title_font, write
from vtt.qt.art.playing_cards import BOX, paint_deck_back, paint_middle, paint_playing_card, stock_colour
from vtt.qt.art.shapes import paint_circle, paint_rounded, use_colours
from vtt.qt.art.suits import paint_suit, suit_colour
from vtt.qt.art.theme import theme

_PICTURE = QRectF(185, 24, 130, 212)
_TEXTS = QRectF(24, 248, 452, 428)
_BAND_HEIGHT, _NAME_HEIGHT, _MARGIN = 26, 38, 15
_SMALLEST = 17


def paint_deck_card(painter: QPainter, face: DeckCard) -> None:
    if not face.passages:
        paint_playing_card(painter, face.card)
        return
    # In both top corners, for a hand fanned either way.
    for centre in (92, BOX.width() - 92):
        _paint_index(painter, face.card, centre)
    paint_middle(painter, face.card, _PICTURE)
    top = _TEXTS.top()
    for passage, height in zip(face.passages, _heights(face.passages), strict=True):
        _paint_passage(painter, passage, QRectF(_TEXTS.left(), top, _TEXTS.width(), height))
        top += height
    use_colours(painter, edge=theme().accent, width=2.5)
    painter.drawRect(_TEXTS)


def _heights(passages: Sequence[Passage]) -> list[float]:
    """Equal, unless a long one needs the room that the other has to spare."""
    equal, width = _TEXTS.height() / len(passages), _TEXTS.width() - 2 * _MARGIN
    plain, bold = body_font(_SMALLEST + 1), body_font(_SMALLEST + 1, bold=True, italic=True)
    around = _BAND_HEIGHT + _NAME_HEIGHT + 8
    needs = [
        around + text_height(one.text, plain, width) + text_height(one.effect, bold, width)
        for one in passages
    ]
    spare = _TEXTS.height() - sum(needs)
    if max(needs) <= equal or spare < 0:
        return [equal] * len(passages)
    return [need + spare / len(passages) for need in needs]


def _paint_index(painter: QPainter, card: PlayingCard, centre: float) -> None:
    # The long tail of a Q would reach the picture on one side and the cut on the other.
    size, shift = (92, -14) if card.rank == QUEEN else (112, 0)
    box = QRectF(centre - 70 + shift, 22, 140, 110)
    write(painter, box, card.rank_sign, title_font(size), suit_colour(card.suit))
    if card.suit:
        paint_suit(painter, card.suit, QPointF(centre, 190), 82)


def _paint_passage(painter: QPainter, passage: Passage, box: QRectF) -> None:
    colours = theme()
    paint_band(painter, QRectF(box.left(), box.top(), box.width(), _BAND_HEIGHT), passage.kind, 19)
    inside = box.adjusted(_MARGIN, _BAND_HEIGHT + 4, -_MARGIN, -5)
    if not passage.name:
        painter.setPen(QPen(QColor(colours.accent), 1))
        for line in (1, 2, 3):
            y = inside.top() + inside.height() * line / 3.4
            painter.drawLine(QLineF(inside.left(), y, inside.right(), y))
        return
    name = QRectF(inside.left(), inside.top(), inside.width(), _NAME_HEIGHT)
    write(painter, name, passage.name, title_font(28), colours.ink, LEFT)
    inside.setTop(name.bottom() - 2)
    for size in range(25, _SMALLEST - 1, -1):
        plain = as_written(painter, body_font(size))
        bold = as_written(painter, body_font(size, bold=True, italic=True))
        effect_height = text_height(passage.effect, bold, inside.width())
        if text_height(passage.text, plain, inside.width()) + effect_height <= inside.height():
            break
    # The effect is placed first, so that no story can push it off.
    story = inside.adjusted(0, 0, 0, -min(effect_height, inside.height() * 0.7))
    write(painter, story, passage.text, plain, colours.ink, TOP_LEFT, wrap=True, smallest=1)
    effect = QRectF(story.bottomLeft(), inside.bottomRight())
    write(painter, effect, passage.effect, bold, colours.band, TOP_LEFT, wrap=True, smallest=1)


def paint_printed_back(painter: QPainter) -> None:
    if theme().outlined:
        _paint_outlined_back(painter)
    else:
        size = pixels(painter, BOX.size())
        painter.drawImage(BOX, _back_picture(max(1, size.width()), max(1, size.height())))


@lru_cache(maxsize=2)
def _back_picture(width: int, height: int) -> QImage:
    """A PDF holds one picture once, but would repeat the drawing's curves for every card."""
    image = QImage(QSize(width, height), QImage.Format.Format_RGB32)
    image.fill(stock_colour())
    with smooth_painter(image) as painter:
        painter.scale(width / BOX.width(), height / BOX.height())
        # A wider border than on the screen, to forgive a cut that is slightly off.
        painter.translate(10, 10)
        painter.scale(1 - 20 / BOX.width(), 1 - 20 / BOX.height())
        paint_deck_back(painter)
    return image


def _paint_outlined_back(painter: QPainter) -> None:
    """A rosette that is the same either way up."""
    for inset, width in ((26, 3), (36, 1.2)):
        border = BOX.adjusted(inset, inset, -inset, -inset)
        paint_rounded(painter, border, 40 - inset, edge=theme().accent, width=width)
    painter.translate(BOX.center())
    paint_circle(painter, QPointF(), 180, edge=theme().band, width=1.2)
    for _petal in range(12):
        painter.drawEllipse(QPointF(), 172, 58)
        painter.rotate(15)
    painter.drawEllipse(QPointF(), 20, 20)
    for _end in range(2):
        for index, suit in enumerate(SUITS):
            paint_suit(painter, suit, QPointF((index - 1.5) * 56, -248), 32)
        painter.rotate(180)
