"""The lists that stand beside the table when the master asks for them: the order of play, and the clocks."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF, QPainter

from vtt.display import Meter, Turn
from vtt.qt.art.cache import Pictures
from vtt.qt.art.clock import paint_clock
from vtt.qt.art.lettering import LEFT, body_font, write
from vtt.qt.art.shapes import paint_rounded, use_colours
from vtt.qt.art.surfaces import stamp_portrait
from vtt.qt.art.theme import faded, theme
from vtt.qt.scene.sprite import Sprite
from vtt.qt.tv.passage import LEGIBLE

_INSET, _GAP, _WIDEST_COLUMN = 10, 28, 470
_TURN, _CLOCK = QSizeF(300, 54), QSizeF(400, 96)


class Rail(Sprite):
    OVERHANG = 0

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self._pictures = pictures
        # Each entry with its name. The last may be a count of those that had no room.
        self.lines: tuple[tuple[Turn | Meter | None, str], ...] = ()
        self._rows = 1

    def looks(self) -> object:
        return self.lines, self._rows

    def hold(self, entries: Sequence[tuple[Turn | Meter, str]], free: QRectF, *, wide: bool) -> QRectF:
        """At the right of `free` on a wide screen, or at its top. Returns what is still free."""
        self.setVisible(bool(entries))
        if not entries:
            self.lines = ()
            return free
        cell = _TURN if isinstance(entries[0][0], Turn) else _CLOCK
        share = (
            QSizeF(free.width() * 0.45, free.height()) if wide else QSizeF(free.width(), free.height() * 0.3)
        )
        most_rows = max(1, int((share.height() - 2 * _INSET) // cell.height()))
        most_columns = max(1, min(3, round(share.width() / cell.width() - (0.4 if wide else 0))))
        columns = min(most_columns, math.ceil(len(entries) / most_rows) if wide else len(entries))
        self._rows = min(most_rows, math.ceil(len(entries) / columns))
        self.lines = _cut(entries, self._rows * columns)
        # A single column widens for a long name.
        longest = max(
            QFontMetricsF(body_font(LEGIBLE, bold=True)).horizontalAdvance(name) for _one, name in entries
        )
        width = max(columns * cell.width(), min(longest + cell.height() + 40, _WIDEST_COLUMN))
        size = QSizeF(min(free.width(), width), self._rows * cell.height() + 2 * _INSET)
        left = free.right() - size.width() if wide else free.center().x() - size.width() / 2
        self.put(QRectF(QPointF(left, free.top()), size))
        self.refresh()
        return (
            free.adjusted(0, 0, -size.width() - _GAP, 0)
            if wide
            else free.adjusted(0, size.height() + _GAP, 0, 0)
        )

    def draw(self, painter: QPainter) -> None:
        use_colours(painter, faded(theme().frame, 0.93), theme().accent, 2)
        painter.drawRoundedRect(self.box.adjusted(1, 1, -1, -1), 14, 14)
        inside = self.box.adjusted(_INSET, _INSET, -_INSET, -_INSET)
        size = QSizeF(inside.width() / math.ceil(len(self.lines) / self._rows), inside.height() / self._rows)
        for index, (entry, name) in enumerate(self.lines):
            column, row = divmod(index, self._rows)
            corner = inside.topLeft() + QPointF(column * size.width(), row * size.height())
            self._draw_line(painter, QRectF(corner, size), entry, name)

    def _draw_line(self, painter: QPainter, line: QRectF, entry: Turn | Meter | None, name: str) -> None:
        colour, acting = theme().text, isinstance(entry, Turn) and entry.acting
        sign = QRectF(line.left() + 5, line.top() + 4, line.height() - 8, line.height() - 8)
        if acting:
            colour = theme().bright
            paint_rounded(painter, line, line.height() / 2, theme().band, colour, 2)
        painter.setOpacity(0.55 if isinstance(entry, Turn) and entry.done else 1)
        if isinstance(entry, Turn):
            stamp_portrait(painter, sign, entry.front, self._pictures)
        elif entry:
            paint_clock(painter, sign, entry.value, entry.maximum)
        words = line.adjusted(line.height() + 8, -2, -8, 0)
        font = body_font(LEGIBLE, bold=acting)
        write(painter, words, name, font, colour, LEFT, wrap=True, smallest=0.45)


def _cut(
    entries: Sequence[tuple[Turn | Meter, str]], room: int
) -> tuple[tuple[Turn | Meter | None, str], ...]:
    """Too long an order is shown from whoever acts onwards."""
    if len(entries) <= room:
        return tuple(entries)
    first = next((at for at, (one, _name) in enumerate(entries) if isinstance(one, Turn) and one.acting), 0)
    kept = [*entries[first:], *entries[:first]][: room - 1]
    return *kept, (None, f"+{len(entries) - len(kept)}")
