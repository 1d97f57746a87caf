"""The master's table: the centre shows the scene, the map or the fight, between its two panels."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QTabBar, QWidget

from vtt.campaign.access import Access
from vtt.campaign.views import at_hand, scenario
from vtt.campaign.views.at_hand import OPEN_SCENE
from vtt.engine.actions import later
from vtt.engine.cards import Card
from vtt.features.maps.requests import SeeMap
from vtt.features.scenario.menus import Centre, Look
from vtt.platform.i18n import _
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.context.context import Context
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.table.sides import TableSides
from vtt.qt.scene.canvas import TableCanvas
from vtt.qt.widgets.basics import button, holder, row, tab_bar

if TYPE_CHECKING:
    from vtt.qt.pages.map.page import MapPage
    from vtt.qt.pages.scenario.catching_up import CatchingUp
    from vtt.qt.pages.scenario.notes import NotesPanel
    from vtt.qt.pages.scenario.running_order import RunningOrder
    from vtt.qt.pages.scenario.scene_page import ScenePage

_SCENE, _MAP, _FIGHT = range(3)
_NOTES = 0


def _tabs(*titles: str) -> QTabBar:
    tabs = tab_bar(*titles)
    tabs.setFont(heading_font(0.95))
    tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    tabs.setCurrentIndex(len(titles) - 1)
    return tabs


class ScenarioPanels(QObject):
    """Its larger parts are made when they are first wanted."""

    # Undo may have become the map's own, or the game's again.
    history_changed = Signal()

    def __init__(
        self,
        context: Context,
        page: QWidget,
        sides: TableSides,
        centre: QBoxLayout,
        canvas: TableCanvas,
        controls: QWidget,
    ) -> None:
        super().__init__(page)
        self._context, self._page, self._sides = context, page, sides
        self._centre, self._canvas, self._controls = centre, canvas, controls
        self._evening: scenario.Evening | None = None
        self._has_map: bool | None = None
        self._creatures, self._fighting, self._fought = (
            len(context.controller.view.table.pieces),
            False,
            False,
        )
        starts = (
            context.menu_button(_("Run a scenario"), lambda: later(scenario.scenario_menu)),
            button(_("Map"), self._ask_for_map),
        )
        for start in starts:
            start.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._start = holder(row((starts[0], 1), starts[1], spacing=4))
        self._views, self._side_views = _tabs(_("Scene"), _("Map"), _("Fight")), _tabs(_("Notes"), _("Log"))
        has_maps = "map" in context.game.card_types
        starts[1].setHidden(not has_maps)
        self._views.setTabVisible(_MAP, has_maps)
        asked = context.ask(scenario.on_request, short=True)
        self._boards = [button(one.label, partial(self._ask_for, place)) for place, one in enumerate(asked)]
        for control, action in zip(self._boards, asked, strict=True):
            control.setCheckable(True)
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            control.setToolTip(plain_tooltip(action.hint))
        self._bar = holder(row(self._views, None, *self._boards, spacing=4))
        centre.insertWidget(0, self._bar)
        sides.above.addWidget(self._start)
        sides.under_back.addWidget(self._side_views)

        for tabs in (self._views, self._side_views):
            tabs.currentChanged.connect(self._arrange)
        self._views.currentChanged.connect(self.history_changed)
        self._views.tabBarClicked.connect(self._click_view)
        context.controller.changed.connect(self.follow)
        sides.library.browsed.connect(self._browse)
        sides.resized.connect(self._fit)
        context.handle(Look, lambda look: self.look(look.id), page)
        context.handle(Centre.SWITCH, lambda _use: self._switch(), page)
        context.handle(SeeMap, lambda _request: self._see_map(), page)
        context.handle(Centre.SHOW, lambda _use: context.do(later(at_hand.show, self._selected), page), page)
        context.handle(
            Centre.GIVE, lambda _use: context.do(later(at_hand.give_to_someone, self._selected), page), page
        )
        page.installEventFilter(self)
        self.follow()

    @cached_property
    def _catching_up(self) -> "CatchingUp":
        from vtt.qt.pages.scenario.catching_up import CatchingUp

        return CatchingUp(self._context, self._page)

    @cached_property
    def scene(self) -> "ScenePage":
        from vtt.qt.pages.scenario.scene_page import ScenePage

        self._centre.insertWidget(1, made := ScenePage(self._context), 1)
        return made

    @cached_property
    def map(self) -> "MapPage":
        from vtt.qt.pages.map.page import MapPage

        self._centre.insertWidget(1, made := MapPage(self._context, self._canvas), 1)
        made.history_changed.connect(self.history_changed)
        return made

    @cached_property
    def order(self) -> "RunningOrder":
        from vtt.qt.pages.scenario.running_order import RunningOrder

        self._sides.above.addWidget(made := RunningOrder(self._context))
        return made

    @cached_property
    def notes(self) -> "NotesPanel":
        from vtt.qt.pages.scenario.notes import NotesPanel

        self._sides.under_back.addWidget(made := NotesPanel(self._context), 1)
        return made

    @property
    def on_scene(self) -> bool:
        return self._views.currentIndex() == _SCENE

    @property
    def on_map(self) -> bool:
        return self._views.currentIndex() == _MAP

    @property
    def _selected(self) -> str:
        return self.scene.looking if self.on_scene else self._sides.card_key

    def eventFilter(self, _page: QObject, event: QEvent) -> bool:
        # The scenario may have been edited on another page, or in a dialog.
        if (
            event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate)
            and not self._context.controller.signalsBlocked()
        ):
            self.follow()
        return False

    def follow(self) -> None:
        context, before = self._context, self._evening
        evening = self._evening = context.ask(scenario.evening)
        pace, creatures = context.ask(scenario.pace), len(context.controller.view.table.pieces)
        if evening:
            self._catching_up.follow(evening.id)
        turned = evening and (before is None or (before.id, before.open) != (evening.id, evening.open))
        if turned:
            self.scene.looking = OPEN_SCENE
        wanted = self._views.currentIndex()
        has_map = context.controller.view.header.map_open
        had_map, self._has_map = self._has_map, has_map
        if turned and self.on_map and context.ask(scenario.has_left_its_map):
            wanted = _SCENE
        elif has_map and (self.on_map or had_map is None):
            # A fight is played where it breaks out, and a campaign opens on the map that it was left with.
            wanted = _MAP
        elif self.on_map and had_map:
            wanted = _SCENE if evening and not pace.fight else _FIGHT
        elif pace.fight > self._fighting or creatures > self._creatures or (before and not evening):
            wanted = _MAP if has_map and context.ask(Access.public_view).map else _FIGHT
        elif evening and not pace.fight and (before is None or (self._fought and not pace.busy)):
            wanted = _SCENE
        self._fought = pace.fight or (self._fought and pace.busy)
        self._creatures, self._fighting = creatures, pace.fight
        if wanted == self._views.currentIndex():
            self._arrange()
        self._views.setCurrentIndex(wanted)

    def look(self, key: str) -> None:
        if self._evening:
            # The card may have just been added to the scenario.
            self._catching_up.follow(self._evening.id)
        self.scene.look(key)
        self._views.setCurrentIndex(_SCENE)
        self._page.setFocus()

    def _click_view(self, view: int) -> None:
        if view == _MAP and not self.on_map:
            self._ask_for_map()

    def _ask_for_map(self) -> None:
        self._context.do(later(scenario.see_map), self._page)

    def _see_map(self) -> None:
        self._views.setCurrentIndex(_MAP)
        self._page.setFocus()

    def _browse(self, card: Card) -> None:
        if self.on_scene:
            self.scene.look(card.id)

    def _switch(self) -> None:
        if self.on_scene and self._has_map:
            self._ask_for_map()
        elif self.on_scene or self.on_map:
            self._views.setCurrentIndex(_FIGHT)
        else:
            self.look(self.scene.looking if self._evening else self._sides.card_key)

    def _ask_for(self, place: int) -> None:
        self._context.do(self._context.ask(scenario.on_request)[place].does, self._page)
        self._arrange()

    def _visibility(self) -> dict[QWidget, bool]:
        running, on_scene, sides = bool(self._evening), self.on_scene, self._sides
        pace, reading = self._context.ask(scenario.pace), running and on_scene
        # A check is played over the scene, with the table's own controls.
        checking = pace.busy and not pace.fight
        notes = running and (on_scene or self._side_views.currentIndex() == _NOTES)
        visible: dict[QWidget, bool] = {
            self._start: not (running or pace.fight),
            self._bar: running or on_scene or self.on_map or bool(self._has_map),
            self._side_views: running and not on_scene,
            self._canvas: not (on_scene or self.on_map),
            self._controls: self.map.is_playing() if self.on_map else checking or not on_scene,
            sides.order: not reading,
            sides.back: not reading,
            sides.log_view: reading or not notes,
        }
        if on_scene or "scene" in vars(self):
            visible |= {self.scene.bar: not checking, self.scene.heroes: not checking, self.scene: on_scene}
        if self.on_map or "map" in vars(self):
            visible |= {self.map: self.on_map}
        if running or "order" in vars(self):
            visible |= {self.order: running, self.notes: notes}
        return visible

    def _arrange(self) -> None:
        evening, on_scene, had_keys = self._evening, self.on_scene, self._page.hasFocus()
        visible = self._visibility()
        # Those that go are hidden first, or the window would grow to hold them all.
        for widget in [widget for widget, wanted in visible.items() if not wanted]:
            widget.hide()
        if evening:
            self.order.show_evening(evening)
            self.notes.show_notes(evening.notes, brief=not on_scene)
        reading = bool(evening) and on_scene
        self._sides.make_room(notes=bool(evening) and visible[self.notes], wider=text_size() * 8 * reading)
        for widget in [widget for widget, wanted in visible.items() if wanted]:
            widget.show()
        if self.on_map:
            self.map.refresh()
        self._page.setFocusProxy(self.scene if on_scene else self.map if self.on_map else self._canvas)
        if had_keys:
            self._page.setFocus()
        if on_scene:
            self.scene.refresh()
        if visible[self._bar]:
            for control, action in zip(self._boards, self._context.ask(scenario.on_request), strict=True):
                control.setChecked(bool(action.checked))

    def _fit(self) -> None:
        if self._evening:
            room = self._sides.spare_height() - (0 if self.on_scene else self._sides.order.height())
            self.order.setFixedHeight(self.order.height_within(room))
