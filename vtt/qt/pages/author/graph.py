"""The scenes and their links. A click goes to a scene, and a drag from one to another links them."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures, smooth_painter
from vtt.qt.art.shapes import paint_polygon
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.widgets.banners import Banner, paint_banner

_GAP, _EDGE = QSize(44, 14), 20
_SETBACKS = ("failure", "retreat", "defeat")


class Node(NamedTuple):
    id: str
    banner: Banner
    # The scene that each leads to, and on which outcome.
    links: tuple[tuple[str, str], ...]


def _columns(nodes: Sequence[Node]) -> list[list[str]]:
    """Each scene comes after all that lead to it, loops apart."""
    ahead = {node.id: [to for to, _outcome in node.links] for node in nodes}
    order, seen = list[str](), set[str]()
    for first in ahead:
        trail = [first] * (first not in seen)
        while trail:
            seen.add(trail[-1])
            if fresh := [to for to in ahead[trail[-1]] if to in ahead and to not in seen]:
                trail.append(fresh[0])
            else:
                order.append(trail.pop())
    depth, placed = dict.fromkeys(ahead, 0), set[str]()
    for key in reversed(order):
        placed.add(key)
        for to in (depth.keys() & ahead[key]) - placed:
            depth[to] = max(depth[to], depth[key] + 1)
    return [[key for key in ahead if depth[key] == n] for n in range(max(depth.values(), default=0) + 1)]


class Graph(QWidget):
    chosen = Signal(str)
    linked = Signal(str, str)

    def __init__(self, pictures: Pictures, ready: Callable[[str], bool]) -> None:
        super().__init__()
        self._pictures, self._ready = pictures, ready
        self._nodes: Sequence[Node] = ()
        self._current, self._from, self._pointer = "", "", QPointF()
        self.boxes: dict[str, QRectF] = {}
        self.setAccessibleName(_("Links between the scenes"))

    def show_nodes(self, nodes: Sequence[Node], current: str) -> None:
        self._nodes, self._current, columns = nodes, current, _columns(nodes)
        node, tallest = QSize(text_size() * 8, text_size() * 4), max(map(len, columns))
        step = node + _GAP
        self.boxes = {
            key: QRectF(
                QPointF(_EDGE + x * step.width(), _EDGE + (y + (tallest - len(keys)) / 2) * step.height()),
                node,
            )
            for x, keys in enumerate(columns)
            for y, key in enumerate(keys)
        }
        whole = QSize(len(columns) * step.width(), tallest * step.height()) - _GAP
        self.setFixedSize(whole + QSize(2 * _EDGE, 2 * _EDGE))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        in_sight = QRectF(event.rect()).adjusted(-_GAP.width(), -self.height(), _GAP.width(), self.height())
        with smooth_painter(self) as painter:
            for node in sorted(self._nodes, key=lambda one: one.id == self._current):
                painter.setOpacity(1 if node.id == self._current else 0.5)
                for to, outcome in dict.fromkeys(node.links):
                    if (
                        to in self.boxes
                        and to != node.id
                        and in_sight.intersects(self.boxes[node.id] | self.boxes[to])
                    ):
                        self._paint_link(painter, self.boxes[node.id], self.boxes[to], outcome)
            painter.setOpacity(1)
            for key, banner, _links in (
                one for one in self._nodes if in_sight.intersects(self.boxes[one.id])
            ):
                shown = banner._replace(picture=banner.picture * self._ready(banner.picture))
                paint_banner(painter, self.boxes[key], shown, self._pictures, key == self._current)
            if self._from and not self.boxes[self._from].contains(self._pointer):
                self._paint_link(
                    painter, self.boxes[self._from], QRectF(self._pointer, self._pointer), "then"
                )

    def _paint_link(self, painter: QPainter, source: QRectF, target: QRectF, outcome: str) -> None:
        """A setback is dashed as well as red. A link that skips a column or goes back takes the long way."""
        setback, colours = outcome in _SETBACKS, theme()
        colour = QColor(colours.bad if setback else colours.bright if outcome == "then" else colours.good)
        shift = 10 if setback else 0 if outcome == "then" else -10
        start = QPointF(source.right(), source.center().y() + shift)
        end, reach = QPointF(target.left(), target.center().y() + shift), QPointF(_GAP.width() / 2, 0)
        path = QPainterPath(start)
        if 0 <= end.x() - start.x() <= _GAP.width() + 1 or target.isEmpty():
            path.cubicTo(start + reach, end - reach, end)
        else:
            lane = self._free_lane(source, target) + shift / 4
            for turn in (start + reach / 2, QPointF(start.x() + reach.x() / 2, lane)):
                path.lineTo(turn)
            for turn in (QPointF(end.x() - reach.x() * 0.7, lane), end - reach * 0.7, end):
                path.lineTo(turn)
        style = Qt.PenStyle.DashLine if setback else Qt.PenStyle.SolidLine
        painter.strokePath(path, QPen(colour, 2, style, j=Qt.PenJoinStyle.RoundJoin))
        paint_polygon(painter, QPolygonF([end, end + QPointF(-9, -5), end + QPointF(-9, 5)]), colour)

    def _free_lane(self, source: QRectF, target: QRectF) -> float:
        """The nearest height at which a line passes between the scenes on its way."""
        left, right = sorted((source.right() + 1, target.left() - 1))
        passed = [box for box in self.boxes.values() if box.right() > left and box.left() < right]
        lanes = (y for box in (*passed, source) for y in (box.top() - 7, box.bottom() + 7))
        free = (y for y in lanes if not any(box.top() <= y <= box.bottom() for box in passed))
        return min(free, key=lambda y: math.hypot(y - source.center().y(), y - target.center().y()))

    def _at(self, event: QMouseEvent) -> str:
        return next((key for key, box in self.boxes.items() if box.contains(event.position())), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._from, self._pointer = self._at(event), event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        source, target, self._from = self._from, self._at(event), ""
        self.update()
        if source and source == target:
            self.chosen.emit(source)
        elif source and target:
            self.linked.emit(source, target)
