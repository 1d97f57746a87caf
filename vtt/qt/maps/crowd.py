"""The chips of one scene, which keep to the map as it is panned and zoomed."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from vtt.display import Chip
from vtt.qt.art.shapes import square_at
from vtt.qt.art.theme import theme
from vtt.qt.maps.chips import MapChip
from vtt.qt.maps.tags import TagItem, tag_box
from vtt.qt.scene.motion import GLIDE
from vtt.qt.scene.scene import TableScene

# Stacking order: under all else that lies on a table.
_FALLEN, _STANDING, _MARKED, _NAMES = -3, -2.8, -2.6, -2
_OVER_THE_MAP = 2


class Crowd:
    def __init__(self, scene: TableScene, *, letters: int, smallest: int, benched: bool = False) -> None:
        """In the scene's units, the size of a name's `letters` and the `smallest` that a chip is drawn.

        The `benched` lie over any other crowd, with their names below.
        """
        self._raised = _OVER_THE_MAP * benched
        self._sides = [1] if benched else [-1, 1]
        self._scene, self._letters, self._smallest = scene, letters, smallest
        self.chips: dict[str, MapChip] = {}
        self._names: dict[str, TagItem] = {}
        self._to_view = QTransform()

    def show(self, chips: Sequence[Chip]) -> None:
        """Whoever has gone goes at once, since the fog may have closed over their place."""
        scene, keys = self._scene, {chip.key for chip in chips}
        named = [chip.key for chip in chips if chip.highlight and chip.front.name]
        for key in self.chips.keys() - keys:
            self.chips.pop(key).leave()
        for key in self._names.keys() - set(named):
            self._names.pop(key).leave()
        self._names = {
            key: self._names.get(key) or scene.add(TagItem(), _NAMES + self._raised) for key in named
        }
        for place, chip in enumerate(chips):
            if chip.key not in self.chips:
                self.chips[chip.key] = scene.add(MapChip(chip, scene.pictures))
                scene.motion.play(self.chips[chip.key].setOpacity, GLIDE)
            item = self.chips[chip.key]
            item.chip = chip
            item.setZValue(
                (_MARKED if chip.highlight else _FALLEN if chip.down else _STANDING)
                + self._raised
                + place / 10_000
            )
            if item.at != QPointF(*chip.at):
                scene.motion.play(partial(self._walk, item, item.at), GLIDE)
            item.refresh()
        self.follow(self._to_view)

    def _walk(self, item: MapChip, start: QPointF, progress: float) -> None:
        end = QPointF(*item.chip.at)
        self.stand(item, end - (end - start) * (1 - progress))
        if progress == 1:
            self._lay_names()

    def follow(self, to_view: QTransform) -> None:
        self._to_view = to_view
        for item in self.chips.values():
            self._put(item)
        self._lay_names()

    def side_of(self, chip: Chip) -> int:
        return round(max(self._smallest, chip.size * self._to_view.m11() * 0.94))

    def name_room(self, chips: Sequence[Chip]) -> list[QRectF]:
        """Where their names may lie once they stand still, above and below."""
        boxes = []
        for chip in (one for one in chips if one.highlight):
            rise = self._rise(self.side_of(chip))
            box = tag_box(
                self._to_view.map(QPointF(*chip.at)), self._scene.briefly(chip.front.name), self._letters
            )
            boxes.append(box.adjusted(0, -rise, 0, rise))
        return boxes

    def _rise(self, side: float) -> float:
        return side * 0.62 + self._letters * 0.7

    def stand(self, item: MapChip, at: QPointF) -> None:
        item.at = at
        self._put(item)
        if item.chip.key in self._names:
            self._lay_names()

    def _put(self, item: MapChip) -> None:
        item.put(square_at(self._to_view.map(item.at), self.side_of(item.chip)))

    def _lay_names(self) -> None:
        for key in self._names:
            if key in self.chips:
                self._name(self.chips[key])

    def _name(self, item: MapChip) -> None:
        """Above or below, wherever it covers nobody. In a crush it is left out."""
        name, text = self._names[item.chip.key], self._scene.briefly(item.chip.front.name)
        rise = QPointF(0, self._rise(item.home.height()))
        taken = [one.home for one in self.chips.values() if one is not item]
        taken += [
            one.home
            for one in takewhile(lambda one: one is not name, self._names.values())
            if one.isVisible()
        ]
        boxes = (tag_box(item.home.center() + rise * way, text, self._letters) for way in self._sides)
        free = next((box for box in boxes if not any(map(box.intersects, taken))), None)
        name.setVisible(free is not None)
        if free is not None:
            name.say(text, free, theme().bright if item.chip.highlight == "acting" else theme().bad)
