"""Where things go on the paper, in millimetres from its top left corner."""

from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QTransform

Paper = Literal["a4", "letter"]
Flip = Literal["long", "short"]

MM_PER_INCH = 25.4
CARD = QSizeF(63, 88)
ACROSS, DOWN = 3, 3
PER_PAGE = ACROSS * DOWN
# The cards touch, so that one cut serves two; their ground goes this far beyond the outer cuts.
BLEED = 1.5
# Letter leaves 7.7 mm above and below the cards.
_MARK_END = 6.0

_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


class Options(Struct, frozen=True):
    paper: Paper = "a4"
    flip: Flip = "long"
    # Moves the backs right and down, on their page as the PDF shows it.
    offset_x: float = 0
    offset_y: float = 0
    save_ink: bool = False


def page_size(paper: Paper) -> QPageSize:
    return QPageSize(_PAPERS[paper])


def page_box(paper: Paper) -> QRectF:
    """From whole points, as the PDF states it, or the two sides would be centred differently."""
    return QRectF(QPointF(), QSizeF(page_size(paper).sizePoints()) * (MM_PER_INCH / 72))


def slot(paper: Paper, index: int, *, back: bool = False) -> QRectF:
    row, column = divmod(index, ACROSS)
    column = ACROSS - 1 - column if back else column
    corner = QPointF((column - ACROSS / 2) * CARD.width(), (row - DOWN / 2) * CARD.height())
    return QRectF(page_box(paper).center() + corner, CARD)


def back_transform(options: Options) -> QTransform:
    """A flip on the short edge is one on the long edge and half a turn."""
    transform = QTransform.fromTranslate(options.offset_x, options.offset_y)
    if options.flip == "short":
        page = page_box(options.paper)
        transform.translate(page.width(), page.height()).rotate(180)
    return transform


def corners(slots: list[QRectF]) -> set[tuple[float, float]]:
    return {
        (round(x, 3), round(y, 3))
        for box in slots
        for x in (box.left(), box.right())
        for y in (box.top(), box.bottom())
    }


def crop_marks(slots: list[QRectF]) -> list[QLineF]:
    """At both ends of every cut, clear of the cards."""
    whole = QRectF()
    for box in slots:
        whole |= box
    points, marks = corners(slots), []
    for x in sorted({x for x, _y in points}):
        marks.append(QLineF(x, whole.top() - BLEED, x, whole.top() - _MARK_END))
        marks.append(QLineF(x, whole.bottom() + BLEED, x, whole.bottom() + _MARK_END))
    for y in sorted({y for _x, y in points}):
        marks.append(QLineF(whole.left() - BLEED, y, whole.left() - _MARK_END, y))
        marks.append(QLineF(whole.right() + BLEED, y, whole.right() + _MARK_END, y))
    return marks
