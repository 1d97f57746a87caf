"""Moving and turning a game's area by hand."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from vtt.campaign.views import maps
from vtt.engine.actions import Outcome
from vtt.features.maps.hooks import Shaping
from vtt.qt.art.theme import theme
from vtt.qt.maps.geometry import point_of
from vtt.qt.pages.map.tools import Bench, Tool


class Reshape(Tool):
    """It shows who would be inside, and the game's warning, until it is let go."""

    def __init__(self, bench: Bench, key: str, grip: str) -> None:
        super().__init__(bench)
        self._key, self._grip = key, grip
        self.shaping: Shaping | None = None

    def _between(self, start: QPointF, end: QPointF) -> Shaping | None:
        return self.context.ask(maps.shaping, self._key, self._grip, point_of(start), point_of(end))

    def drag(self, at: QPointF) -> None:
        super().drag(at)
        self.shaping = self._between(self.points[0], at)
        self.scene.hold_shape(self.shaping)

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        shaping = self._between(points[0], points[-1]) if dragged else None
        return shaping.command if shaping else None

    def cancel(self) -> None:
        super().cancel()
        self.shaping = None
        self.scene.hold_shape(None)

    def paint(self, painter: QPainter) -> None:
        if self.shaping and self.shaping.warning and self.tip is not None:
            self.label(painter, self.tip, self.shaping.warning, 30, theme().bad)
