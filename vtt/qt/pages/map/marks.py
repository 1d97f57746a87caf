"""What only the master sees on a map: doors, pins, the names of rooms, and the frame of the TV."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRegion, QTransform

from vtt.display import DoorMark, MapSpot, MapView
from vtt.platform.i18n import _, joined
from vtt.qt.art.shapes import square_at
from vtt.qt.art.theme import faded, theme
from vtt.qt.maps.colours import DOOR
from vtt.qt.maps.geometry import polygon_of
from vtt.qt.maps.glyphs import paint_medal
from vtt.qt.maps.tags import paint_tag, tag_box
from vtt.qt.maps.terrain import round_pen

LETTERS = 15
# In pixels: the least width of a square at which doors are marked, and of a room at which it is named.
_DOORS_FROM, _ROOMS_FROM = 11, 34
_PIN, _HANDLE = 28, 11


class Mark(NamedTuple):
    """A medal with a `glyph`, or else its `text` on a tag."""

    spot: MapSpot
    box: QRectF
    glyph: str
    text: str
    colour: str
    tip: str


def _door_mark(door: DoorMark, centre: QPointF, side: int) -> Mark:
    glyph = "open" if door.open else "secret" if door.secret else "closed"
    tip = _("Open door: click to close it") if door.open else _("Closed door: click to open it")
    colour = theme().good if door.open else DOOR
    return Mark(MapSpot("door", door.key), square_at(centre, side), glyph, "", colour, tip)


def marks_in(view: MapView, to_view: QTransform, sight: QRectF, *, preparing: bool) -> Iterator[Mark]:
    """Those in `sight`, which is a part of the map. Each lies on those before it."""
    colours, scale = theme(), to_view.m11()
    side = round(max(14, min(24, view.square * scale * 0.5)))
    for door in view.doors if view.square * scale >= _DOORS_FROM else ():
        (x, y), (to_x, to_y) = door.ends
        if sight.contains(middle := QPointF((x + to_x) / 2, (y + to_y) / 2)):
            yield _door_mark(door, to_view.map(middle), side)
    pins, taken = list(_pin_marks(view, to_view, sight)), QRegion()
    for pin in pins:
        taken += pin.box.toRect()
    for room in view.rooms:
        if (preparing or not room.revealed) and sight.contains(*room.at):
            across = [x for x, _y in room.outline]
            if (width := (max(across) - min(across)) * scale) >= _ROOMS_FROM:
                longest = max(4, min(14, round(width / LETTERS)))
                box = tag_box(to_view.map(QPointF(*room.at)), room.name, LETTERS, longest)
                aside = (box.translated(0, way * _PIN / 2) for way in (0, -1, 1, -2, 2))
                box = next((one for one in aside if not taken.intersects(one.toRect())), box)
                taken += box.toRect()
                tip = room.name if preparing else _("{room}: click to reveal it").format(room=room.name)
                yield Mark(MapSpot("room", room.key), box, "", room.name, colours.text, tip)
    yield from pins


def _pin_marks(view: MapView, to_view: QTransform, sight: QRectF) -> Iterator[Mark]:
    colours = theme()
    tints = {"note": colours.text, "clue": colours.bright, "encounter": colours.bad}
    for pin in view.pins:
        if sight.contains(*pin.at):
            box, tip = square_at(to_view.map(QPointF(*pin.at)), _PIN), f"{pin.name}\n{pin.text}".strip()
            colour = QColor(colours.muted).darker(130).name() if pin.spent else tints[pin.kind]
            yield Mark(MapSpot("pin", pin.key), box, pin.kind, "", colour, tip)


def paint_mark(painter: QPainter, mark: Mark) -> None:
    if mark.glyph:
        paint_medal(painter, mark.box, mark.glyph, mark.colour)
    else:
        paint_tag(painter, mark.box, mark.text, mark.colour)


def paint_outlines(
    painter: QPainter, view: MapView, to_view: QTransform, sight: QRectF, lit: str, *, preparing: bool
) -> None:
    """Of the room that is `lit`, and while preparing of every room and door."""
    near = sight.adjusted(-2 * view.square, -2 * view.square, 2 * view.square, 2 * view.square)
    for room in view.rooms:
        if room.key == lit or (preparing and sight.contains(*room.at)):
            painter.setPen(QPen(QColor(theme().text), 1.5, Qt.PenStyle.DashLine))
            painter.setBrush(faded(theme().bright, 0.18) if room.key == lit else Qt.BrushStyle.NoBrush)
            painter.drawPolygon(to_view.map(polygon_of(room.outline)))
    if preparing:
        ends = (door.ends for door in view.doors if near.contains(*door.ends[0]))
        painter.setPen(QPen(QColor(DOOR), 3))
        painter.drawLines([to_view.map(QLineF(*start, *end)) for start, end in ends])


class Frame(NamedTuple):
    """What the TV shows, in the pixels of the master's view."""

    box: QRectF
    text: str
    tab: QRectF
    locked: bool
    resizable: bool

    @property
    def corners(self) -> list[QPointF]:
        box = self.box
        return [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()] * self.resizable

    def corner_at(self, point: QPointF) -> int | None:
        near = (
            place for place, one in enumerate(self.corners) if square_at(one, 2 * _HANDLE).contains(point)
        )
        return next(near, None)

    def is_held_at(self, point: QPointF) -> bool:
        inner, outer = self.box.adjusted(5, 5, -5, -5), self.box.adjusted(-5, -5, 5, 5)
        return self.tab.contains(point) or (outer.contains(point) and not inner.contains(point))

    def paint(self, painter: QPainter, *, on_air: bool) -> None:
        colour = theme().bright if on_air else theme().muted
        # Cut to the view: a long line costs as much out of sight.
        box = self.box & QRectF(painter.viewport()).adjusted(-9, -9, 9, 9)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for pen in (QPen(faded("black", 0.5), 4), QPen(QColor(colour), 2)):
            painter.setPen(pen)
            painter.drawRect(box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(round_pen(colour, 2))
        painter.setBrush(QColor(theme().frame))
        for corner in self.corners:
            painter.drawEllipse(square_at(corner, _HANDLE))
        paint_tag(painter, self.tab, self.text, colour)


def frame_of(view: MapView, box: QRectF, room: QRectF) -> Frame:
    """Its tab keeps within `room`, so that it can always be reached."""
    camera = view.camera
    text = joined(_("TV"), _("true scale") * bool(camera.diagonal), _("locked") * camera.locked)
    tab = tag_box(QPointF(box.center().x(), box.top()), text, LETTERS)
    tab.moveLeft(max(room.left(), min(room.right() - tab.width(), tab.left())))
    tab.moveTop(max(room.top(), min(room.bottom() - tab.height(), tab.top())))
    return Frame(box, text, tab, camera.locked, not (camera.locked or camera.diagonal))
