"""Progress clocks: circles whose segments fill as something draws near."""

import math

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractSlider, QWidget

from vtt.campaign.journal.export import clock_words
from vtt.campaign.journal.notes import Clock, Notebook
from vtt.platform.i18n import _
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.clock import paint_clock
from vtt.qt.art.lettering import LEFT, body_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.journal.lists import Shelf
from vtt.qt.pages.journal.writing_field import Names
from vtt.qt.widgets.basics import column, discard, holder, pop_up, scrolling


class ClockDial(QAbstractSlider):
    """A slider to the keyboard and to screen readers. A click fills up to a segment, or empties the last."""

    def __init__(self, shelf: "ClockShelf", clock: Clock) -> None:
        super().__init__()
        self._shelf = shelf
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedHeight(round(text_size() * 3.3))
        self.show_clock(clock)
        self.valueChanged.connect(lambda filled: shelf.save(self.clock.turned_to(filled)))

    def show_clock(self, clock: Clock) -> None:
        self.clock = clock
        with QSignalBlocker(self):
            self.setRange(0, clock.segments)
            self.setValue(clock.filled)
        self.setAccessibleName(clock.name)
        self.setToolTip(plain_tooltip(clock.plain))
        self.update()

    @property
    def face(self) -> QRectF:
        return QRectF(4, 4, self.height() - 8, self.height() - 8)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, size, clock = theme(), text_size(), self.clock
        with smooth_painter(self) as painter:
            if self.hasFocus():
                box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                paint_rounded(painter, box, 5, edge=colours.accent)
            paint_clock(painter, self.face, clock.filled, clock.segments)
            name = QRectF(self.height() + 4, 2, self.width() - self.height() - 8, self.height() * 0.6)
            write(painter, name, clock.name, body_font(size), colours.text, LEFT, wrap=True, smallest=0.75)
            count = clock_words(clock) + (f" · {_('Private')}" if clock.private else "")
            under = QRectF(name.left(), name.bottom() - 4, name.width(), size * 1.2)
            write(painter, under, count, body_font(size * 0.85), colours.muted, LEFT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        reach = event.position() - self.face.center()
        if event.button() == Qt.MouseButton.LeftButton and self.face.contains(event.position()):
            share = math.atan2(reach.x(), -reach.y()) / math.tau % 1
            segment = min(self.maximum(), math.floor(share * self.maximum()) + 1)
            self.setValue(segment - 1 if segment == self.value() else segment)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._shelf.opened.emit(self.clock.place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.face.contains(event.position()):
            self._shelf.edit(self.clock)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self._shelf, event.globalPos(), lambda menu: self._shelf.offer(menu, self.clock))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Plus, Qt.Key.Key_Space, Qt.Key.Key_Minus):
            self.setValue(self.value() + (-1 if event.key() == Qt.Key.Key_Minus else 1))
        elif not self._shelf.takes_key(event, self.clock):
            super().keyPressEvent(event)


class ClockShelf(Shelf[Clock]):
    def __init__(self, notes: Notebook, names: Names) -> None:
        hint = _("A danger that draws near, or a task that advances.")
        super().__init__(notes, Clock, _("Clocks"), _("New clock"), hint, names)
        self.dials: list[ClockDial] = []
        self._column = column(None, spacing=0)
        content = holder(self._column)
        area = scrolling(content)
        area.setMinimumHeight(40)
        area.setStyleSheet("QScrollArea { background: transparent; }")
        for ground in (area.viewport(), content):
            ground.setAutoFillBackground(False)
        self.hold(area)

    def fill(self) -> None:
        while len(self.dials) > len(self.shown):
            discard(self.dials.pop())
        for clock in self.shown[len(self.dials) :]:
            dial = ClockDial(self, clock)
            self._column.insertWidget(len(self.dials), dial)
            QWidget.setTabOrder(self.dials[-1] if self.dials else self.add, dial)
            self.dials.append(dial)
        for dial, clock in zip(self.dials, self.shown, strict=True):
            dial.show_clock(clock)
