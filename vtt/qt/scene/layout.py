"""Where things go, as plain geometry."""

import math

from PySide6.QtCore import QRectF

from vtt.qt.art.cards import ASPECT


def card_grid(area: QRectF, count: int, tallest: float, under: float = 0) -> list[QRectF]:
    """The largest cards that fit, in centred rows, each with `under` of its height free below."""
    if not count:
        return []
    gap = 0.09

    def height_with(rows: int) -> float:
        columns = math.ceil(count / rows)
        across = area.width() / (columns * (ASPECT + gap) - gap)
        return min(tallest, across, area.height() / (rows * (1 + under + gap) - gap))

    rows = max(range(1, count + 1), key=height_with)
    height, columns = max(8, height_with(rows)), math.ceil(count / rows)
    top = area.center().y() - height * (rows * (1 + under + gap) - gap) / 2
    places = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        left = area.center().x() - height * (in_row * (ASPECT + gap) - gap) / 2
        x, y = left + column * height * (ASPECT + gap), top + row * height * (1 + under + gap)
        places.append(QRectF(round(x), round(y), round(height * ASPECT), round(height)))
    return places


def seat_row(area: QRectF, count: int) -> list[QRectF]:
    """Seats narrow first and then shrink, standing on the area's lower edge."""
    if not count:
        return []
    gap = area.height() * 0.17
    width = min(area.height() * 3.1, (area.width() - gap * (count - 1)) / count)
    height = min(area.height(), width / 1.5)
    left = area.center().x() - (count * (width + gap) - gap) / 2
    return [
        QRectF(round(left + i * (width + gap)), round(area.bottom() - height), round(width), round(height))
        for i in range(count)
    ]


def seat_rows(floor: QRectF, count: int, rows: int, gap: float) -> list[QRectF]:
    """The last row fills `floor`, and the others stand above it, `gap` apart."""
    each = math.ceil(count / rows)
    places: list[QRectF] = []
    for above in reversed(range(rows)):
        full = seat_row(floor.translated(0, -above * (floor.height() + gap)), each)
        # A shorter row is centred, with seats of the same size.
        row = full[: count - len(places)]
        places += (seat.translated((full[-1].right() - row[-1].right()) // 2, 0) for seat in row)
    return places


def dice_cells(area: QRectF, count: int) -> list[QRectF]:
    """Each holds a die as tall as itself, and that die's words. A group's go in rows."""
    rows = 1 if count <= 2 else max(2, math.ceil(count / 4))
    columns = max(2, math.ceil(count / rows))
    width, height = area.width() / columns, area.height() / rows
    return [
        QRectF(area.left() + index % columns * width, area.top() + index // columns * height, width, height)
        for index in range(count)
    ]


def fan(area: QRectF, count: int) -> list[QRectF]:
    """Cards from the left; many overlap, with every corner index showing."""
    width = round(area.height() * ASPECT)
    pitch = min(width * 1.1, (area.width() - width) / max(1, count - 1))
    return [
        QRectF(round(area.left() + index * pitch), area.top(), width, area.height()) for index in range(count)
    ]
