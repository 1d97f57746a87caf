"""The chips of one scene, which keep to the map as it is panned and zoomed."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTransform

from vtt.display import Chip
from vtt.qt.art.theme import theme
from vtt.qt.maps.chips import MapChip
from vtt.qt.maps.geometry import square_at
from vtt.qt.maps.tags import TagItem, tag_box
from vtt.qt.scene.motion import GLIDE
from vtt.qt.scene.scene import TableScene

# Stacking order: under all else that lies on a table.
_FALLEN, _STANDING, _MARKED, _NAMES = -3, -2.8, -2.6, -2


class Crowd:
    def __init__(self, scene: TableScene, *, letters: int, smallest: int) -> None:
        """In the scene's units, the size of a name's `letters` and the `smallest` that a chip is drawn."""
        self._scene, self._letters, self._smallest = scene, letters, smallest
        self.chips: dict[str, MapChip] = {}
        self._names: dict[str, TagItem] = {}
        self._to_view = QTransform()

    def show(self, chips: Sequence[Chip]) -> None:
        """Whoever has gone goes at once, since the fog may have closed over their place."""
        scene, keys = self._scene, {chip.key for chip in chips}
        named = {chip.key for chip in chips if chip.highlight and chip.front.name}
        for key in self.chips.keys() - keys:
            self.chips.pop(key).leave()
        for key in self._names.keys() - named:
            self._names.pop(key).leave()
        for place, chip in enumerate(chips):
            if chip.key not in self.chips:
                self.chips[chip.key] = scene.add(MapChip(chip, scene.pictures))
                scene.motion.play(self.chips[chip.key].setOpacity, GLIDE)
            if chip.key in named and chip.key not in self._names:
                self._names[chip.key] = scene.add(TagItem())
            item = self.chips[chip.key]
            item.chip = chip
            item.setZValue(
                (_MARKED if chip.highlight else _FALLEN if chip.down else _STANDING) + place / 10_000
            )
            if name := self._names.get(chip.key):
                name.setZValue(_NAMES + place / 10_000)
            if item.at != QPointF(*chip.at):
                scene.motion.play(partial(self._walk, item, item.at), GLIDE)
            self.stand(item, item.at)
            item.refresh()

    def _walk(self, item: MapChip, start: QPointF, progress: float) -> None:
        end = QPointF(*item.chip.at)
        self.stand(item, end - (end - start) * (1 - progress))

    def follow(self, to_view: QTransform) -> None:
        self._to_view = to_view
        for item in self.chips.values():
            self.stand(item, item.at)

    def side_of(self, chip: Chip) -> int:
        return round(max(self._smallest, chip.size * self._to_view.m11() * 0.94))

    def stand(self, item: MapChip, at: QPointF) -> None:
        chip, item.at = item.chip, at
        side = self.side_of(chip)
        item.put(square_at(self._to_view.map(at), side))
        if name := self._names.get(chip.key):
            text, acts = self._scene.briefly(chip.front.name), chip.highlight == "acting"
            # One above and one below, since the two often stand side by side.
            centre = item.home.center() + QPointF(0, (side * 0.6 + self._letters * 0.7) * (-1 if acts else 1))
            name.say(text, tag_box(centre, text, self._letters), theme().bright if acts else theme().bad)
