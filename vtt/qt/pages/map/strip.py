"""The tools down the left of the map, and the ways of the one in hand along the top."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QFrame, QMenu, QWidget

from vtt.platform.i18n import _
from vtt.qt.art.cache import SMOOTH, pixels, stamp
from vtt.qt.art.shapes import paint_rounded, square_at
from vtt.qt.art.theme import faded, theme
from vtt.qt.maps.glyphs import glyph
from vtt.qt.pages.map.kit import Family, Way, families
from vtt.qt.pages.map.play_tools import FogBrush
from vtt.qt.pages.map.tools import Bench, Tool
from vtt.qt.widgets.basics import column, row, slider

_SIDE, _GLYPH, _EDGE = 32, 22, 6


class ToolButton(QAbstractButton):
    def __init__(self, sign: Family | Way, tip: str, take: Callable[[], object]) -> None:
        super().__init__()
        self._glyph, self._colour = sign.glyph, sign.colour if isinstance(sign, Way) else ""
        self.setAccessibleName(sign.name)
        self.setToolTip(tip)
        self.setCheckable(True)
        self.setFixedSize(QSize(_SIDE, _SIDE))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.clicked.connect(lambda: take())

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, box = theme(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.fillRect(box, QColor(colours.panel))
            painter.setRenderHints(SMOOTH)
            if self.isChecked() or self.underMouse():
                edge = colours.bright if self.isChecked() else colours.accent
                fill = faded(colours.band, self.isChecked())
                paint_rounded(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), 5, fill, edge)
            usual = colours.bright if self.isChecked() else colours.text
            # A colour lies on a rim, or black would be lost.
            for side, colour in (
                ((_GLYPH + 3, usual), (_GLYPH, self._colour)) if self._colour else ((_GLYPH, usual),)
            ):
                place = square_at(box.center(), side)
                stamp(painter, place, glyph(self._glyph, colour, pixels(painter, place.size())))


def _floating(over: QWidget) -> QFrame:
    made = QFrame(over)
    made.setObjectName("panel")
    made.setCursor(Qt.CursorShape.ArrowCursor)
    # Or a click between two buttons would land on the map.
    made.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
    return made


class ToolStrip(QObject):
    changed = Signal()

    def __init__(self, over: QWidget, bench: Bench) -> None:
        super().__init__(over)
        self._families = families()
        self._tools = [[way.make(bench) for way in family.ways] for family in self._families]
        self._family, self._ways = 0, [0] * len(self._families)
        self._buttons = []
        for place, family in enumerate(self._families):
            tip = f"{family.name} · {place + 1}"
            self._buttons.append(ToolButton(family, tip, partial(self.take, place)))
            key = QShortcut(QKeySequence(str(place + 1)), over, partial(self._take_next, place))
            key.setAutoRepeat(False)
        strip = _floating(over)
        strip.setLayout(column(*self._buttons, spacing=1, margin=3))
        strip.adjustSize()
        strip.move(_EDGE, _EDGE)

        self._choices = [
            [
                ToolButton(way, way.name, partial(self.take, place, which))
                for which, way in enumerate(family.ways)
            ]
            for place, family in enumerate(self._families)
        ]
        self._size = slider(_("Size of the brush"), 8, 110)
        self._size.setToolTip(self._size.accessibleName())
        self._size.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._size.setFixedWidth(96)
        self._size.valueChanged.connect(self._resize_brush)
        self._unfolded = _floating(over)
        self._row = row(*(one for ways in self._choices for one in ways), self._size, spacing=1, margin=3)
        self._unfolded.setLayout(self._row)
        self._unfolded.move(strip.geometry().right() + _EDGE, _EDGE)
        self.take(0)

    @property
    def family(self) -> Family:
        return self._families[self._family]

    @property
    def way(self) -> Way:
        return self.family.ways[self._ways[self._family]]

    @property
    def tool(self) -> Tool:
        return self._tools[self._family][self._ways[self._family]]

    def fill_menu(self, menu: QMenu) -> None:
        for place, family in enumerate(self._families):
            entry = menu.addAction(f"{family.name}\t{place + 1}", partial(self.take, place))
            entry.setCheckable(True)
            entry.setChecked(place == self._family)

    def _take_next(self, place: int) -> None:
        """Its key, pressed again, goes through a tool's ways."""
        again = place == self._family
        self.take(place, (self._ways[place] + again) % len(self._families[place].ways))

    def take(self, place: int, way: int | None = None) -> None:
        self._family = place
        if way is not None:
            self._ways[place] = way
        for family, (control, choices) in enumerate(zip(self._buttons, self._choices, strict=True)):
            control.setChecked(family == place)
            for which, choice in enumerate(choices):
                choice.setVisible(family == place)
                choice.setChecked(which == self._ways[family])
        self._size.setVisible(isinstance(self.tool, FogBrush))
        if isinstance(self.tool, FogBrush):
            self._size.setValue(self.tool.size)
        self._unfolded.setVisible(len(self.family.ways) > 1)
        self._row.activate()
        self._unfolded.adjustSize()
        self.changed.emit()

    def _resize_brush(self, size: int) -> None:
        if isinstance(self.tool, FogBrush):
            self.tool.size = size
