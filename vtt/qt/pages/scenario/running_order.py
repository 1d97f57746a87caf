"""The scenario's scenes, beside the table. A click opens one for the master alone."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from vtt.campaign.views import scenario
from vtt.engine.actions import Action, later
from vtt.features.adventure.running import ShowScene
from vtt.features.scenario.menus import EditScenario
from vtt.platform.i18n import _
from vtt.qt.art.style import heading_font
from vtt.qt.context.context import Context
from vtt.qt.pages.scenario.tiles import TileList
from vtt.qt.widgets.basics import column, row
from vtt.qt.widgets.fitted_text import FittedText


class RunningOrder(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._name = FittedText(heading_font(1.05), "bright", lines=1.45)
        self.menu = context.menu_button("", lambda: later(scenario.scenario_menu), flat=True)
        self.menu.setAccessibleName(_("Scenario"))
        self.menu.setToolTip(_("Edit it, add a scene, or run another"))
        self.menu.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scenes = TileList(_("Running order"), context.pictures, lines=2.35, most_columns=1, cards=False)
        self.setLayout(column(row((self._name, 1), self.menu), (self.scenes, 1), spacing=2))
        self.scenes.looked_at.connect(lambda key: context.do(later(scenario.turn_to, key), self))
        self.scenes.shown.connect(lambda key: context.submit(ShowScene(key)))
        self.scenes.menu_requested.connect(self._open_menu)

    def show_evening(self, evening: scenario.Evening) -> None:
        self._name.say(evening.name)
        self.scenes.show_tiles(evening.scenes, evening.open)

    def height_within(self, room: int) -> int:
        """For whole rows, and one at least."""
        head, line = max(self.menu.sizeHint().height(), self._name.height()) + 2, self.scenes.line_height
        return head + line * max(1, min(self.scenes.tiles.rowCount(), (room - head) // line))

    def _open_menu(self, key: str, where: QPoint) -> None:
        self._context.do(later(scenario.turn_to, key), self)
        menu = [
            Action(_("Show to the players"), ShowScene(key)),
            Action(_("Edit this scene…"), later(scenario.edit, EditScenario())),
        ]
        self._context.do(menu, self, where)
