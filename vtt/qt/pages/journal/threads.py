"""The list of threads, each with a tick that closes it and a track of its progress."""

from msgspec.structs import replace
from PySide6.QtCore import QAbstractItemModel, QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from vtt.campaign.journal.export import standing_of
from vtt.campaign.journal.notes import MOST_PROGRESS, Notebook, Thread
from vtt.platform.i18n import _
from vtt.qt.art.shapes import use_colours
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.models.rows import Index
from vtt.qt.pages.journal.lists import NoteList
from vtt.qt.pages.journal.writing_field import Names
from vtt.qt.widgets.keyed_list import Item

_STEPS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Minus: -1, Qt.Key.Key_Left: -1}


def marks_in(row: QRect) -> list[QRectF]:
    """Under the thread's name."""
    side = text_size()
    return [
        QRectF(row.left() + side * (1.5 + n), row.bottom() - side, side, side) for n in range(MOST_PROGRESS)
    ]


class _Track(QStyledItemDelegate):
    """A click fills up to a mark, or empties the last."""

    def __init__(self, shelf: "ThreadList") -> None:
        super().__init__(shelf)
        self._shelf = shelf

    def _thread(self, index: Index) -> Thread:
        thread: Thread = self._shelf.list.items.rows[index.row()].value
        return thread

    def _above(self, option: QStyleOptionViewItem, index: Index) -> QStyleOptionViewItem:
        above = QStyleOptionViewItem(option)
        above.rect = option.rect.adjusted(0, 0, 0, 0 if self._thread(index).closed else -text_size())
        return above

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 0 if self._thread(index).closed else text_size())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        thread, colours = self._thread(index), theme()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.band))
        super().paint(painter, self._above(option, index), index)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, box in enumerate(() if thread.closed else marks_in(option.rect)):
            done, reach = number < thread.progress, box.width() * 0.3
            use_colours(painter, faded(colours.bright, done), faded(colours.bright, 1 if done else 0.45))
            corners = ((0, -reach), (reach, 0), (0, reach), (-reach, 0))
            painter.drawPolygon([box.center() + QPointF(*corner) for corner in corners])
        painter.restore()

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        thread = self._thread(index)
        if (
            isinstance(event, QMouseEvent)
            and event.button() == Qt.MouseButton.LeftButton
            and not thread.closed
        ):
            for number, box in enumerate(marks_in(option.rect), start=1):
                if box.contains(event.position()):
                    self._shelf.list.choose_row(index.row())
                    if event.type() == QEvent.Type.MouseButtonRelease:
                        self._shelf.save(thread.advanced_to(number - (number == thread.progress)))
                    return True
        return super().editorEvent(event, model, self._above(option, index), index)


class ThreadList(NoteList[Thread]):
    """A closed thread goes to the bottom."""

    def __init__(self, notes: Notebook, names: Names) -> None:
        hint = _("Questions to answer and promises to keep.")
        super().__init__(notes, Thread, _("Threads"), _("New thread"), hint, names)
        self.list.setItemDelegate(_Track(self))
        self.list.items.tick_requested.connect(
            lambda thread, closed: self.save(replace(thread, closed=closed))
        )

    def fill(self) -> None:
        self.shown.sort(key=lambda thread: thread.closed)
        super().fill()

    def item(self, note: Thread) -> Item:
        item = super().item(note)
        return replace(item, ticked=note.closed, spoken=f"{item.text}, {standing_of(note)}")

    def offer(self, menu: QMenu, note: Thread) -> None:
        if not note.closed and note.progress < MOST_PROGRESS:
            menu.addAction(_("Mark progress") + "\t+", lambda: self.save(note.advanced_to(note.progress + 1)))
        text = _("Open the thread again") if note.closed else _("Close the thread")
        menu.addAction(text, lambda: self.save(replace(note, closed=not note.closed)))
        super().offer(menu, note)

    def takes_key(self, event: QKeyEvent, note: Thread) -> bool:
        step = next((step for key, step in _STEPS.items() if event.key() == key), 0)
        if step and not note.closed and (moved := note.advanced_to(note.progress + step)) != note:
            self.save(moved)
        return bool(step) or super().takes_key(event, note)
