"""The table, with its controls under it and a panel on each side. One serves every game and viewer."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from vtt.display import Spot, TableView
from vtt.engine.actions import Use, later
from vtt.engine.commands import Command
from vtt.features.solo.stops import MOST_KEYS, key_at
from vtt.features.table import gestures
from vtt.platform.i18n import _
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context
from vtt.qt.pages.scenario.panels import ScenarioPanels
from vtt.qt.pages.table.controls import ControlPanel
from vtt.qt.pages.table.sides import TableSides
from vtt.qt.scene.canvas import TableCanvas
from vtt.qt.scene.master_scene import MasterScene
from vtt.qt.scene.spoken import spoken
from vtt.qt.widgets.basics import column, row
from vtt.qt.widgets.enlarged import EnlargedCard
from vtt.qt.widgets.notice import explain

if TYPE_CHECKING:
    from vtt.qt.pages.map.page import MapPage


class TablePage(QWidget):
    history_changed = Signal()

    def __init__(
        self, context: Context, own_controls: Callable[[Context, Callable[[], object]], QWidget] | None
    ) -> None:
        super().__init__()
        self.context, controller = context, context.controller
        self.scene = MasterScene(context.pictures, self)
        canvas = self.canvas = TableCanvas(self.scene)
        if own_controls and not controller.solo:
            self.panel = own_controls(context, self.setFocus)
        else:
            self.panel = usual = ControlPanel(context, self, self.setFocus)
            controller.controls_changed.connect(usual.show_controls)
            usual.show_controls(controller.view.controls)
        self.sides = TableSides(context, self)
        # The table as a click has just left it, if that click aimed at someone.
        self._aimed: TableView | None = None
        centre = self.centre = column((canvas, 1), self.panel)
        self._columns = row(self.sides.left, (centre, 1), self.sides.right)
        self.setLayout(self._columns)
        self.setFocusProxy(canvas)

        controller.table_changed.connect(self._show_table)
        controller.selection_changed.connect(self._show_selection)
        canvas.welcomes = self._welcomes
        canvas.clicked.connect(self._click)
        canvas.double_clicked.connect(self._read)
        canvas.menu_requested.connect(self._open_menu)
        canvas.dragged.connect(self._drop)
        canvas.card_dropped.connect(self.sides.drop_card)
        self.sides.library.finished.connect(self.setFocus)
        self.sides.order.menu_requested.connect(lambda key, where: self._open_menu(Spot("seat", key), where))
        context.handle(Use.NEXT_TARGET, lambda _use: self._step_target(1))
        context.handle(Use.PREVIOUS_TARGET, lambda _use: self._step_target(-1))
        context.handle(Use.SELECTION, lambda _use: self._open_selection_menu(), self)
        context.handle(gestures.Flip, lambda flip: self._flip(flip.key))
        context.handle(gestures.HoldUp, self._hold_up)
        for place in range(MOST_KEYS if controller.solo else 0):
            key = QShortcut(QKeySequence(key_at(place)), self, partial(self._play_card, place))
            key.setAutoRepeat(False)
        if not controller.solo:
            self.scenario = ScenarioPanels(context, self, self.sides, centre, canvas, self.panel)
            self.scenario.history_changed.connect(self.history_changed)

    @property
    def map(self) -> "MapPage | None":
        """While it is the centre."""
        return self.scenario.map if not self.context.controller.solo and self.scenario.on_map else None

    def zoom(self, steps: int) -> None:
        (self.map or self).canvas.zoom(steps)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.sides.set_width(round(max(text_size() * 15.5, min(self.width() * 0.185, self.height() * 0.43))))
        # Now, or the table would be painted for the old widths first.
        self._columns.activate()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.sides.follow_library()
        self._show_table(replace(self.context.controller.view.table, cues=()))

    def _show_table(self, view: TableView) -> None:
        if self.isVisible():
            self.scene.show_view(view)
            self.canvas.setAccessibleDescription(spoken(view))
            self._show_selection(self.context.controller.selected)

    def _show_selection(self, key: str) -> None:
        self.scene.select(key)
        self.canvas.bring_into_view(key)

    def _click(self, spot: Spot, where: QPoint) -> None:
        controller = self.context.controller
        before = controller.view.table
        self.context.do(later(gestures.click, spot), self, where)
        self._aimed = controller.view.table if spot.actor and controller.view.table is not before else None

    def _play_card(self, place: int) -> None:
        if place < len(self.scene.held.items):
            corner = self.scene.held.item(place).slot.topLeft()
            self._click(Spot("held", number=place), self.canvas.on_screen(corner))

    def _read(self, spot: Spot) -> None:
        # The first half of a double click has aimed at a card that the master only wanted to read.
        if self._aimed is self.context.controller.view.table:
            self.context.controller.undo()
            self.context.select(spot.key)
        self._aimed = None
        self.scene.flip(spot.key)

    def _flip(self, key: str) -> None:
        if key in self.scene.pieces:
            self.scene.flip(key)
        else:
            explain(self.window(), _("Select a creature first."))

    def _hold_up(self, request: gestures.HoldUp) -> None:
        EnlargedCard(self, self.context.pictures, str(request.card), [request.card], request.notes)

    def _step_target(self, direction: int) -> None:
        seats = (seat.key for seat in self.context.controller.view.table.seats)
        keys = list(dict.fromkeys([*self.scene.pieces_in_order(), *seats]))
        self.context.do(later(gestures.step_target, keys, direction), self)

    def _welcomes(self, source: Spot, target: Spot) -> bool:
        outcome = self.context.ask(gestures.drop, source, target)
        return bool(outcome) and not (
            isinstance(outcome, Command) and self.context.controller.objection(outcome)
        )

    def _drop(self, source: Spot, target: Spot) -> None:
        self.context.do(later(gestures.drop, source, target), self)

    def _open_menu(self, spot: Spot, where: QPoint) -> None:
        if spot.actor:
            self.context.select(spot.actor)
        self.context.do(later(gestures.spot_menu, spot, spot.actor in self.scene.pieces), self, where)

    def _open_selection_menu(self) -> None:
        key = self.context.controller.selected
        if sprite := self.scene.sprite_of(key):
            self._open_menu(Spot("seat", key), self.canvas.on_screen(sprite.home.center()))
        else:
            explain(self.window(), _("Select a card first."))

    def open_tv_menu(self) -> None:
        self.context.page_requested.emit("table")
        self.sides.preview.open_menu()

    def gestures(self) -> str:
        if self.map:
            return _(
                "On the map, 1 to 8 take a tool, and the same key again goes through its ways. "
                "The wheel zooms, and the middle button pans. Esc drops a drag, and then the tool."
            )
        if self.scene.die.isVisible():
            return _("Drag the die onto a target, and cards from the library to the table. Esc drops a drag.")
        return _(
            "Drag from the deck to draw one card, or drag the deck onto a target to attack it. "
            "Drag a hand to another target, cards from the library to the table, and chips between the pot "
            "and the heroes. Esc drops a drag."
        )
