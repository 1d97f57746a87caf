"""What is held up on the TV, other than a handout: any card, the board of clues, the story so far."""

import math
import random
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from vtt.display import Board, Front, Placard
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.art.card_back import BLOCK_HEIGHT, paint_block, paint_frame, paint_outline
from vtt.qt.art.cards import ASPECT, stamp_face
from vtt.qt.art.lettering import TOP_LEFT, body_font, largest, text_height, title_font, write
from vtt.qt.art.paper import paint_paper
from vtt.qt.art.shapes import centred, linear, moved, paint_circle, radial, use_colours
from vtt.qt.art.surfaces import paint_halo, stamp_portrait
from vtt.qt.art.theme import BLOOD, faded, fading, theme
from vtt.qt.tv.passage import LEGIBLE, breakable

_GAP, _INSET, _TITLE = 44, 48, 104
_NOTE_PAPER, _NOTE_INK = "#eadfc2", "#231a12"
_SMALLEST_NOTE = 30


def _paint_panel(painter: QPainter, box: QRectF, title: str) -> QRectF:
    """Returns the room under its title."""
    paint_frame(painter, box)
    inside = box.adjusted(_INSET, _INSET * 0.6, -_INSET, -_INSET * 0.8)
    if not title:
        return inside
    write(
        painter, QRectF(inside.topLeft(), QSizeF(inside.width(), 80)), title, title_font(60), theme().bright
    )
    middle = QPointF(inside.center().x(), inside.top() + 88)
    rule = linear(inside.topLeft(), inside.topRight(), fading(theme().accent, {0: 0, 0.5: 1, 1: 0}))
    painter.fillRect(QRectF(inside.left(), middle.y() - 1.5, inside.width(), 3), rule)
    use_colours(painter, theme().accent)
    painter.drawPolygon([middle + QPointF(x, y) for x, y in ((-14, 0), (0, -8), (14, 0), (0, 8))])
    return inside.adjusted(0, _TITLE, 0, 0)


def _size_for(text: str, box: QRectF, least: int, most: int) -> int:
    return largest(range(least, most + 1), lambda size: _height(text, size, box) <= box.height())


def _height(text: str, size: int, box: QRectF) -> float:
    return text_height(breakable(text), body_font(size), box.width())


def _paint_card(painter: QPainter, front: Front, pictures: Pictures, card: QRectF) -> None:
    paint_halo(painter, card, "black", 18, 0.8)
    stamp_face(painter, card, front, pictures)


def card_and_page(box: QRectF) -> tuple[QRectF, QRectF]:
    """Side by side in a wide box, and one above the other in a tall one."""
    wide = box.width() > box.height()
    height = min(box.height(), box.width() * 0.52) if wide else box.height() * 0.46
    card = QRectF(0, 0, round(height * ASPECT), round(height))
    if wide:
        card.moveTopLeft(QPointF(box.left(), box.center().y() - height / 2))
        return card, QRectF(card.topRight() + QPointF(_GAP, 0), QPointF(box.right(), card.bottom()))
    card.moveTopLeft(QPointF(box.center().x() - card.width() / 2, box.top()))
    return card, box.adjusted(0, height + _GAP, 0, 0)


def _paint_page(painter: QPainter, page: QRectF, title: str, text: str) -> None:
    """No taller than its text needs."""
    around = _INSET * 1.4 + _TITLE * bool(title)
    room = page.adjusted(_INSET, around, -_INSET, 0)
    size = _size_for(text, room, LEGIBLE // 2, 64)
    spare = max(0, room.height() - _height(text, size, room) - 50) / 2
    room = _paint_panel(painter, page.adjusted(0, spare, 0, -spare), title)
    write(painter, room, breakable(text), body_font(size), theme().text, wrap=True)


def paint_placard(painter: QPainter, box: QRectF, placard: Placard, pictures: Pictures) -> None:
    card, page = card_and_page(box)
    if placard.blocks:
        _paint_sheet(painter, page, placard)
    elif placard.text:
        _paint_page(painter, page, placard.label, placard.text)
    else:
        room = box.adjusted(0, 0, 0, -76 * bool(placard.label))
        card = centred(card.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio), room.center())
        under = QRectF(box.left(), card.bottom() + 12, box.width(), 64)
        write(painter, under, placard.label, title_font(52), theme().bright)
    _paint_card(painter, placard.front, pictures, card)


def _paint_sheet(painter: QPainter, page: QRectF, placard: Placard) -> None:
    paint_frame(painter, page)
    paper = page.adjusted(26, 26, -26, -26)
    painter.fillRect(paper, QColor(theme().paper))
    words = paper.adjusted(20, 8, -20, 0)
    words.setHeight(min(_height(placard.text, LEGIBLE, words), paper.height() * 0.3))
    each = min(
        BLOCK_HEIGHT * 2.4, (paper.height() - words.height() - 16 * bool(placard.text)) / len(placard.blocks)
    )
    words.setBottom(paper.bottom() - each * len(placard.blocks) - 8)
    if placard.text:
        font = body_font(_size_for(placard.text, words, LEGIBLE // 2, 56))
        write(painter, words, breakable(placard.text), font, theme().ink, wrap=True)
    for place, block in enumerate(placard.blocks, -len(placard.blocks)):
        paint_block(painter, block, QRectF(paper.left(), paper.bottom() + place * each, paper.width(), each))
    paint_outline(painter, paper)


def paint_list(painter: QPainter, box: QRectF, title: str, every: Sequence[str], *, whole: bool) -> None:
    """Unless it must be `whole`, its first lines are left out before any is too small to read."""
    side = max(0, (box.width() - 1500) / 2)
    page = box.adjusted(side, 0, -side, 0)
    room = page.adjusted(_INSET + 50, _INSET * 1.4 + _TITLE * bool(title), -_INSET, 0)
    lines = list(every)

    def needed(size: int) -> float:
        return sum(_height(line, size, room) + size * 0.4 for line in lines)

    while not whole and len(lines) > 1 and needed(LEGIBLE) > room.height():
        del lines[0]
    size = largest(range(LEGIBLE // 2, 57), lambda one: needed(one) <= room.height())
    spare = max(0, room.height() - needed(size) - 20) / 2
    top = _paint_panel(painter, page.adjusted(0, spare, 0, -spare), title).top() + size * 0.3
    for line in lines:
        place = QRectF(room.left(), top, room.width(), _height(line, size, room) + 1)
        write(painter, place, breakable(line), body_font(size), theme().text, TOP_LEFT, wrap=True)
        paint_circle(painter, QPointF(room.left() - 30, top + size * 0.72), 7, theme().accent)
        top += place.height() + size * 0.4 - 1


def _cells(room: QRectF, count: int) -> list[QRectF]:
    """As large as can be, and a little wider than tall."""

    def size_with(columns: int) -> QSizeF:
        return QSizeF(min(760, room.width() / columns), min(560, room.height() / math.ceil(count / columns)))

    columns = max(
        range(1, count + 1), key=lambda one: min(size_with(one).width() / 1.3, size_with(one).height())
    )
    size, rows = size_with(columns), math.ceil(count / columns)
    cells = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        offset = QPointF((column - in_row / 2) * size.width(), (row - rows / 2) * size.height())
        cells.append(QRectF(room.center() + offset, size).adjusted(14, 16, -14, -10))
    return cells


def paint_board(painter: QPainter, box: QRectF, board: Board, pictures: Pictures) -> None:
    room = _paint_panel(painter, box, board.title).adjusted(-16, 4, 16, 8)
    if not board.clues:
        write(painter, room, _("No clues yet"), body_font(64, italic=True), theme().muted)
        return
    for index, (clue, cell) in enumerate(zip(board.clues, _cells(room, len(board.clues)), strict=True)):
        chance = random.Random(f"{index} {clue.front.name}")
        note = cell.translated(-cell.center())
        with moved(painter, cell.center(), turn=chance.uniform(0.4, 1.4) * (-1) ** index):
            paint_paper(painter, note, _NOTE_PAPER, chance, tear=6)
            _paint_clue(painter, note.adjusted(26, 26, -26, -18), clue, pictures)
            _paint_pin(painter, QPointF(0, note.top() + 8))


def _paint_pin(painter: QPainter, centre: QPointF) -> None:
    head = radial(centre - QPointF(4, 5), 18, {0: QColor(BLOOD).lighter(160), 1: QColor(BLOOD).darker(220)})
    use_colours(painter, faded("black", 0.35))
    painter.drawEllipse(centre + QPointF(4, 6), 13, 12)
    paint_circle(painter, centre, 13, head, QColor(BLOOD).darker(300))


def _paint_clue(painter: QPainter, box: QRectF, clue: Placard, pictures: Pictures) -> None:
    """On a crowded board its name stands for it: a text is whole and legible, or is not there."""
    name, ink = breakable(clue.front.name), theme().band
    side = (
        min(box.height() * 0.4, box.width() * 0.27) if pictures.size_of(clue.front.picture).isValid() else 0
    )
    head = box.adjusted(side and side + 14, 0, 0, 0)
    font = body_font(44, bold=True)
    head.setHeight(max(side, min(text_height(name, font, head.width()), 104)))
    body = box.adjusted(0, head.height() + 4, 0, 0)
    if clue.text and _height(clue.text, _SMALLEST_NOTE, body) <= body.height():
        size = _size_for(clue.text, body, _SMALLEST_NOTE, 42)
        write(painter, body, breakable(clue.text), body_font(size), _NOTE_INK, wrap=True)
    else:
        head.setHeight(box.height())
        font = body_font(52, bold=True)
    write(painter, head, name, font, ink, wrap=True, smallest=0.4)
    if side:
        portrait = QRectF(box.left(), head.center().y() - side / 2, side, side)
        stamp_portrait(painter, portrait, clue.front, pictures)
