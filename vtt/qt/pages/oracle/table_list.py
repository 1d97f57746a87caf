"""The tables to draw a prompt from. One click draws, and so does Enter."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from vtt.features.oracle.folders import Cabinet, Path, Row
from vtt.platform.i18n import _, joined, localise
from vtt.platform.settings import load_settings, update_settings
from vtt.qt.art.lettering import LEFT, RIGHT, body_font, write
from vtt.qt.art.shapes import paint_polygon, use_colours
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.models.rows import Index, plain_tooltip
from vtt.qt.widgets.basics import column, pop_up
from vtt.qt.widgets.keyed_list import Item, KeyedList
from vtt.qt.widgets.line_edit import LineEdit, takes_enter

_MOST_WITHOUT_SEARCH, _FEWEST_ROWS = 8, 4
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class SteppingLine(LineEdit):
    """A line of text whose Up and Down move a choice beside it."""

    entered = Signal()
    stepped = Signal(int)

    def event(self, event: QEvent) -> bool:
        return takes_enter(event, self.entered) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := next((step for key, step in _STEPS.items() if event.key() == key), 0):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)


class _Rows(QStyledItemDelegate):
    """Indented by depth. At the right is a folder's count, or a table's star."""

    def __init__(self, listing: "_List") -> None:
        super().__init__(listing)
        self._list = listing

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours, size = self._list.row_at(index), theme(), text_size()
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        box = QRectF(option.rect).adjusted(5 + row.depth * size * 0.9, 0, -4, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if chosen:
            painter.fillRect(option.rect, QColor(colours.band))
        words, face = (
            box.adjusted(0 if row.table else size * 0.9, 0, -size * (1.5 if row.table else 2.2), 0),
            option.font,
        )
        write(
            painter,
            words,
            self._list.title_of(row),
            face,
            colours.text if row.table else colours.bright,
            LEFT,
            smallest=0.85,
        )
        if row.table is None:
            write(painter, box, str(row.count), body_font(size * 0.85), colours.muted, RIGHT)
            _paint_arrow(
                painter, QPointF(box.left() + size * 0.3, box.center().y()), size * 0.26, opened=row.on
            )
        elif row.on or chosen or option.state & QStyle.StateFlag.State_MouseOver:
            _paint_star(painter, star_in(option.rect), lit=row.on)
        painter.restore()


def star_in(row: QRect) -> QRectF:
    side = text_size() * 1.5
    return QRectF(row.right() - side, row.top(), side, row.height())


def _points(centre: QPointF, reaches: Sequence[float], first: float) -> list[QPointF]:
    angles = (first + math.tau * n / len(reaches) for n in range(len(reaches)))
    return [
        centre + QPointF(math.cos(angle), math.sin(angle)) * reach
        for angle, reach in zip(angles, reaches, strict=True)
    ]


def _paint_arrow(painter: QPainter, centre: QPointF, reach: float, *, opened: bool) -> None:
    paint_polygon(painter, _points(centre, [reach] * 3, math.pi / 2 * opened), theme().accent)


def _paint_star(painter: QPainter, box: QRectF, *, lit: bool) -> None:
    use_colours(painter, faded(theme().bright, lit), theme().bright)
    painter.drawPolygon(_points(box.center(), [box.width() * 0.3, box.width() * 0.13] * 5, -math.pi / 2))


class _List(KeyedList):
    entered_table = Signal()

    def __init__(self, tables: "TableList") -> None:
        super().__init__(_("Draw a prompt"))
        self._tables = tables
        self.setItemDelegate(_Rows(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def row_at(self, index: Index) -> Row:
        row: Row = self.items.rows[index.row()].value
        return row

    def title_of(self, row: Row) -> str:
        """Away from its folder, a table is told from its namesakes by that."""
        return f"{row.title} · {row.path[-1]}" if row.table and row.path and not row.depth else row.title

    def show_rows(self, rows: Sequence[Row]) -> None:
        """All at once: moving thousands of rows one by one would take seconds."""
        current, scrolled = self.current, self.verticalScrollBar().value()
        self.items.beginResetModel()
        self.items.rows = [Item(row.key, row.title, value=row, spoken=_spoken(row)) for row in rows]
        self.items.endResetModel()
        self.choose_row(next((n for n, row in enumerate(rows) if current and row.key == current.key), 0))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def event(self, event: QEvent) -> bool:
        return takes_enter(event, self.entered_table) or super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            starred = self.row_at(index).table and star_in(self.visualRect(index)).contains(event.pos())
            hint = _star_words(self.row_at(index)) if starred else _about(self.row_at(index))
            QToolTip.showText(event.globalPos(), plain_tooltip(hint), self)
            return True
        return super().viewportEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            return
        if self.row_at(index).table and star_in(self.visualRect(index)).contains(event.position()):
            self._tables.toggle_favourite(self.row_at(index))
        else:
            super().mouseReleaseEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (row := self.current) and row.table:
            toggle = partial(self._tables.toggle_favourite, row)
            pop_up(self, event.globalPos(), lambda menu: menu.addAction(_star_words(row), toggle))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row: Row | None = self.current
        if row and row.table and event.text() == "*":
            self._tables.toggle_favourite(row)
        elif row and not row.table and event.key() == (Qt.Key.Key_Left if row.on else Qt.Key.Key_Right):
            self.entered_table.emit()
        else:
            super().keyPressEvent(event)


class TableList(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._cabinet, self._opened = Cabinet((), {}), set[Path]()
        self._favourites = set(load_settings().favourite_tables)
        self.search = SteppingLine(_("Search by name"), _("Search the tables"))
        self.list = _List(self)
        self.setLayout(column(self.search, self.list, spacing=3))
        self.search.textChanged.connect(self._search)
        self.search.stepped.connect(self._step)
        for signal in (self.search.entered, self.list.entered_table, self.list.clicked):
            signal.connect(self._choose)

    def hold(self, cabinet: Cabinet) -> None:
        self._cabinet = cabinet
        self.search.setVisible(len(cabinet) > _MOST_WITHOUT_SEARCH)
        self.search.clear()
        self._fill()

    def fit_within(self, height: int) -> None:
        row = max(self.list.sizeHintForRow(0), self.fontMetrics().height())
        self.list.setFixedHeight(row * max(_FEWEST_ROWS, height // row) + 2 * self.list.frameWidth() + 2)

    def _fill(self) -> None:
        cabinet, typed = self._cabinet, self.search.text().strip()
        self.list.show_rows(
            cabinet.found(typed, self._favourites) if typed else cabinet.rows(self._opened, self._favourites)
        )

    def toggle_favourite(self, row: Row) -> None:
        self._favourites ^= {row.key}
        update_settings(favourite_tables=tuple(sorted(self._favourites)))
        self._fill()

    def _search(self) -> None:
        self._fill()
        self.list.choose_row(0)
        self.list.scrollToTop()

    def _step(self, step: int) -> None:
        self.list.choose_row(self.list.currentIndex().row() + step)

    def _choose(self) -> None:
        row: Row | None = self.list.current
        if row and row.table:
            self.chosen.emit(row.table)
        elif row:
            self._opened ^= {row.path}
            self._fill()
            if not row.on:
                self.list.scrollTo(self.list.currentIndex(), QAbstractItemView.ScrollHint.PositionAtTop)


def _star_words(row: Row) -> str:
    return _("Remove from the favourites") if row.on else _("Add to the favourites")


def _spoken(row: Row) -> str:
    if row.table:
        return f"{row.title}, {_('favourite')}" if row.on else ""
    return f"{row.title}, {_('Folder')}, {row.count}"


def _about(row: Row) -> str:
    if row.table is None:
        return row.title
    path = " › ".join((*row.path, row.title))
    return joined(path, localise(row.table.description), row.table.credit, by="\n")
