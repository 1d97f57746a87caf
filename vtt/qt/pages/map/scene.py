"""The master's map, laid out in the pixels of its view, with the deck or the die along its lower edge."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QObject, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from vtt.display import Grip, MapSpot, MapView, Shape, TableView
from vtt.features.maps.hooks import Shaping
from vtt.platform.i18n import _, joined
from vtt.qt.art.cache import Pictures
from vtt.qt.art.shapes import square_at
from vtt.qt.art.theme import theme, tone_colour
from vtt.qt.maps.chips import MapChip
from vtt.qt.maps.crowd import Crowd
from vtt.qt.maps.geometry import bounds_of, point_of, polygon_of, seen_on
from vtt.qt.maps.glyphs import paint_medal
from vtt.qt.maps.tags import TagItem, paint_shapes, paint_tag, tag_box
from vtt.qt.pages.map.ground import Ground
from vtt.qt.pages.map.lens import Lens
from vtt.qt.pages.map.marks import LETTERS, Frame, Mark, frame_of, marks_in, paint_mark, paint_outlines
from vtt.qt.scene.master_scene import MasterScene
from vtt.qt.scene.party import briefly, with_short_names
from vtt.qt.scene.sprite import Sprite
from vtt.qt.tv.backdrops import Plate
from vtt.qt.tv.scene import PlayerScene

# In pixels: the room of the tools on the left and of the buttons above, and a chip that waits for a place.
_LEFT, _ABOVE, _WAITING, _BUTTONS = 54, 46, 34, 250
_GRIP = 26

Sketch = Callable[[QPainter], object]


class MapScene(MasterScene):
    def __init__(self, pictures: Pictures, players: PlayerScene, parent: QObject) -> None:
        super().__init__(pictures, parent)
        self._players = players
        self.lens = Lens(self)
        self.ground = Ground(self.lens, pictures)
        self.crowd = Crowd(self, letters=LETTERS, smallest=20)
        self.map: MapView | None = None
        # Whether walls, rooms and the like are being edited, and whether the deck or the die is wanted.
        self.preparing = self.playing = False
        self.waiting: dict[str, MapChip] = {}
        self.marks: list[Mark] = []
        self.lit_room = ""
        # The frame while it is being dragged, in the map's units.
        self.moving_frame: QRectF | None = None
        self._held_shape: Shape | None = None
        # What the tool in hand draws under the chips, and over them.
        self.underlay: Sketch = lambda _painter: None
        self.overlay: Sketch = lambda _painter: None
        self._hint_text, self._under_ways = "", False
        self._hint = self.add(TagItem(), -0.5)
        self._tray, self._dish = (self.add(Plate(corner=9), -1) for _plate in range(2))
        self.lens.moved.connect(self._follow_lens)
        self.ground.changed.connect(self.update)

    def chip_of(self, key: str) -> MapChip | None:
        return self.crowd.chips.get(key) or self.waiting.get(key)

    def all_chips(self) -> list[MapChip]:
        return [*self.crowd.chips.values(), *self.waiting.values()]

    def chip_at(self, point: QPointF) -> MapChip | None:
        """In the view's pixels. Of several, the one on top."""
        under = (
            one
            for one in self.all_chips()
            if QLineF(one.home.center(), point).length() <= one.home.width() / 2
        )
        return max(under, key=MapChip.zValue, default=None)

    def _mark_at(self, point: QPointF) -> Mark | None:
        return next((mark for mark in reversed(self.marks) if mark.box.contains(point)), None)

    def spot_at(self, at: QPointF) -> MapSpot:
        """In the map's units. While preparing, a chip does not hide what is under it."""
        point = self.lens.to_view.map(at)
        item, mark = self.chip_at(point), self._mark_at(point)
        if item and not (mark and self.preparing):
            return MapSpot("chip", item.chip.key, point_of(at))
        held = self.grip_at(at)
        return replace(
            mark.spot if mark else MapSpot("shape", held[0]) if held else MapSpot("ground"), at=point_of(at)
        )

    @property
    def shapes(self) -> list[Shape]:
        held = self._held_shape
        return [
            held if held and held.key == one.key else one for one in (self.map.shapes if self.map else ())
        ]

    def _grip_box(self, grip: Grip) -> QRectF:
        return square_at(self.lens.to_view.map(QPointF(*grip.at)), _GRIP)

    def grip_at(self, at: QPointF) -> tuple[str, str] | None:
        """A shape's key, and what a drag from there does to it. A chip or a mark comes first."""
        point, shapes = self.lens.to_view.map(at), self.shapes[::-1]
        if self.chip_at(point) or self._mark_at(point):
            return None
        grips = (
            (one.key, grip.does)
            for one in shapes
            for grip in one.grips
            if self._grip_box(grip).contains(point)
        )
        if found := next(grips, None):
            return found
        inside = (
            one
            for one in shapes
            if one.loose and polygon_of(one.outline).containsPoint(at, Qt.FillRule.OddEvenFill)
        )
        shape = next(inside, None)
        return (shape.key, shape.grips[0].does) if shape else None

    def hold_shape(self, shaping: Shaping | None) -> None:
        """It is drawn in place of the one with its key, and marks those inside in place of the targets."""
        self._held_shape = shaping.shape if shaping else None
        chips = self.map.chips if self.map else ()
        if shaping:
            chips = tuple(
                one
                if one.highlight == "acting"
                else replace(one, highlight="targeted" if one.key in shaping.inside else "")
                for one in chips
            )
        self.crowd.show(chips)

    def tip_at(self, point: QPointF) -> str:
        if self.is_covered(point):
            return ""
        if item := self.chip_at(point):
            chip, health = item.chip, item.chip.health
            lines = (
                chip.front.name,
                f"{health.label} {health.value}/{health.maximum}" if health else "",
                _("The players do not see this one.") * chip.unseen,
            )
            return joined(*lines, *map(str, chip.badges), by="\n")
        return mark.tip if (mark := self._mark_at(point)) else ""

    def briefly(self, text: str) -> str:
        return briefly(text, with_short_names(self._view.seats))

    def sprite_of(self, key: str) -> Sprite | None:
        return self.chip_of(key) or super().sprite_of(key)

    def select(self, key: str) -> None:
        self._selected = key
        for item in self.all_chips():
            item.selected = item.chip.key == key
            item.refresh()

    # The map

    def show_map(self, view: MapView | None) -> None:
        before, self.map = self.map, view
        if view:
            self.lens.turn_to(view.key, bounds_of(view), view.square)
        self.ground.show(view, preparing=self.preparing)
        if not (view and before and view.key == before.key):
            self.crowd.show(())
        self.crowd.show(view.chips if view else ())
        self._lay_waiting()
        self.select(self._selected)
        self._find_marks()

    def prepare(self, on: bool) -> None:
        self.preparing = on
        self.ground.show(self.map, preparing=on)
        self._find_marks()

    def hint(self, text: str, *, under_ways: bool) -> None:
        """It takes the place of those who wait, and so do a tool's ways."""
        self._hint_text, self._under_ways = text, under_ways
        self._lay_waiting()

    def _follow_lens(self) -> None:
        self.budget.ration()
        self.crowd.follow(self.lens.to_view)
        self._find_marks()

    def _find_marks(self) -> None:
        view, lens = self.map, self.lens
        self.marks = list(marks_in(view, lens.to_view, lens.seen, preparing=self.preparing)) if view else []
        self.update()

    @property
    def on_tv(self) -> QRectF:
        """The part of the map that the TV shows, or would."""
        assert self.map
        return seen_on(self.map, self._players.sceneRect().size(), self._players.shape)

    @property
    def frame(self) -> Frame | None:
        if not (view := self.map):
            return None
        area = self.moving_frame or self.on_tv
        if (
            not view.on_air
            and not self.moving_frame
            and area.adjusted(-0.1, -0.1, 0.1, 0.1).contains(bounds_of(view))
        ):
            return None
        return frame_of(view, self.lens.to_view.mapRect(area), self._room().adjusted(0, 0, 0, -4))

    def _room(self) -> QRectF:
        """What the tools and the buttons leave free."""
        return self.sceneRect().adjusted(_LEFT, _ABOVE, -8, -8)

    def draw_ground(self, painter: QPainter, exposed: QRectF) -> None:
        view, lens = self.map, self.lens
        self.ground.paint(painter, exposed)
        if view is None or self.ground.sharp is None:
            text = _("Opening the map…")
            paint_tag(painter, tag_box(self._room().center(), text, 20), text, theme().text)
            return
        self.underlay(painter)
        paint_outlines(painter, view, lens.to_view, lens.seen, self.lit_room, preparing=self.preparing)
        if frame := self.frame:
            frame.paint(painter, on_air=view.on_air)
        paint_shapes(
            painter, self.shapes, lens.to_view, LETTERS, self._room(), self.crowd.name_room(view.chips)
        )
        for shape in self.shapes:
            for grip in shape.grips:
                glyph = "turn" if grip.does == "turn" else "shift"
                paint_medal(painter, self._grip_box(grip), glyph, tone_colour(shape.tone))
        for mark in self.marks:
            if mark.box.intersects(exposed):
                paint_mark(painter, mark)

    def drawForeground(self, painter: QPainter, _exposed: QRectF | QRect) -> None:
        self.overlay(painter)

    # What lies over it

    def resize(self, size: QSizeF) -> None:
        super().resize(size)
        self.lens.resize(size, self._room())

    def show_view(self, view: TableView) -> None:
        self.motion.finish()
        self._view, table = view, self.sceneRect()
        unit = max(0.72, min(1.1, table.width() / 1100, table.height() / 640))
        row = QRectF(
            18,
            round(table.bottom() - (138 if view.deck else 104) * unit),
            table.width() - 36,
            round(104 * unit),
        )
        if view.deck:
            self._lay_deck_row(view, row, unit)
        else:
            # A lone throw keeps a place beside it for the answer.
            sides = max(2, len(view.contest.throws)) if view.contest else 0
            row.setWidth(min(row.width(), (316 + 200 * sides) * unit))
            self._lay_dice_row(view, row, unit)
        for sprite in (self.deck, self.discards):
            sprite.setVisible(view.deck and self.playing)
        self.die.setVisible(view.die and self.playing)
        self.pot.setVisible(self.pot.isVisible() and self.playing)
        self.pot_note.hide()
        self._lay_plates(row, unit)
        self.crowd.follow(self.lens.to_view)
        self._lay_waiting()
        self.play_cues(view.cues if self.map else ())

    def _lay_plates(self, row: QRectF, unit: float) -> None:
        lying = (self.deck, self.discards, self.die, *self.hand.values(), *self._slots)
        ends = [sprite.home.right() for sprite in lying if sprite.isVisible()]
        ends += [die.sceneBoundingRect().right() for die in self.dice]
        ends += [self.verdict.sceneBoundingRect().right()] * bool(self.verdict.text)
        top, bottom = row.top() - 14 * unit, self.sceneRect().bottom() + 12
        self._tray.setVisible(bool(ends))
        right = min(self.sceneRect().right() - 6, max(ends, default=0) + 14)
        self._tray.put(QRectF(QPointF(6, top if self._view.deck else row.top() - 4), QPointF(right, bottom)))
        self._dish.setVisible(self.pot.isVisible())
        self.pot.put(self.pot.home.translated(6, 50 * unit))
        self._dish.put(QRectF(self.pot.home.topLeft() + QPointF(-10, 4), QPointF(row.right() + 12, bottom)))

    def is_covered(self, point: QPointF) -> bool:
        return any(plate.isVisible() and plate.home.contains(point) for plate in (self._tray, self._dish))

    def _lay_waiting(self) -> None:
        chips = self.map.waiting if self.map and not (self._hint_text or self._under_ways) else ()
        for key in self.waiting.keys() - {chip.key for chip in chips}:
            self.waiting.pop(key).leave()
        text = self._hint_text or (_("Drag onto the map:") if chips else "")
        tag = tag_box(QPointF(0, _ABOVE / 2 + 38 * self._under_ways), text, LETTERS, 44)
        tag.moveLeft(_LEFT)
        self._hint.setVisible(bool(text))
        self._hint.say(text, tag, theme().text)
        left = tag.right() + 6
        pitch = min(
            _WAITING + 6, (self.sceneRect().width() - _BUTTONS - _WAITING - left) / max(1, len(chips))
        )
        for place, chip in enumerate(chips):
            if chip.key not in self.waiting:
                self.waiting[chip.key] = self.add(MapChip(chip, self.pictures), -0.5)
            item = self.waiting[chip.key]
            item.chip = chip
            item.put(QRectF(round(left + place * pitch), (_ABOVE - _WAITING) / 2, _WAITING, _WAITING))
            item.refresh()
