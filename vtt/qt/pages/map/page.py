"""The centre of the table while it shows the map."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from vtt.campaign.views import maps, scenario
from vtt.display import MapView, TableView
from vtt.engine.actions import Action, Use, later
from vtt.features.maps.card import MapCard
from vtt.features.maps.requests import ImportMap, KeepMap
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.maps.geometry import bounds_of
from vtt.qt.pages.map.canvas import MapCanvas
from vtt.qt.pages.map.copying import MapCopier
from vtt.qt.pages.map.empty import NoMap
from vtt.qt.pages.map.files import ask_for_map, of_the_campaign, read_map
from vtt.qt.pages.map.framing import framing
from vtt.qt.pages.map.history import MapHistory
from vtt.qt.pages.map.scene import MapScene
from vtt.qt.scene.canvas import TableCanvas
from vtt.qt.scene.spoken import spoken
from vtt.qt.widgets.basics import button, holder, literal, menu_button, row, set_tone
from vtt.qt.widgets.jobs import Decoding, Job
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.menus import submenu
from vtt.qt.widgets.notice import explain, tell
from vtt.qt.widgets.waiting import see_through

_COPY = "Ctrl+C"
_PORTRAIT_WIDTHS = (200, 400)


def _warm(view: MapView) -> None:
    # It brings numpy and shapely, which the interface thread must not wait for.
    from vtt.features.maps.sight import warm

    warm(view)


class MapPage(QWidget):
    history_changed = Signal()

    def __init__(self, context: Context, table: TableCanvas) -> None:
        """The deck, the die and the pot do here whatever they do on the `table`."""
        super().__init__()
        self._context, controller = context, context.controller
        self.scene = MapScene(context.pictures, context.players, self)
        canvas = self.canvas = MapCanvas(context, self.scene)
        self._no_map = NoMap(context)
        self._stack = QStackedLayout(self)
        for part in (self._no_map, canvas):
            self._stack.addWidget(part)
            part.files_dropped.connect(self._take_files)
        self.warming, self.copying = Job(self), MapCopier(context, self)
        self.decoding, self._portraits = Decoding(self), {""}
        self._show = button("", self._show_or_withdraw)
        menu = menu_button(_("Map"), self._fill_menu)
        for control in (menu, self._show):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._buttons = holder(row(menu, self._show, spacing=4))
        self._buttons.setParent(canvas)
        self._buttons.setCursor(Qt.CursorShape.ArrowCursor)
        # Space is the map's for as long as this is on show, and otherwise belongs to the table's controls.
        self._idle = QWidget(canvas)
        self._idle.resize(0, 0)

        canvas.welcomes = table.welcomes
        canvas.clicked.connect(table.clicked)
        canvas.dragged.connect(table.dragged)
        canvas.menu_requested.connect(table.menu_requested)
        canvas.resized.connect(self._place_buttons)
        canvas.strip.changed.connect(self.history_changed)
        self.scene.ground.pixels.loaded.connect(self._check_picture)
        controller.table_changed.connect(self._show_table)
        controller.selection_changed.connect(self.scene.select)
        context.players.sceneRectChanged.connect(lambda: self.scene.update())
        context.handle(Use.NEXT, lambda _use: self._show_or_withdraw(), self._idle)
        context.handle(Use.SELECTION, lambda _use: self._open_selection_menu(), canvas)
        context.handle(ImportMap, lambda _request: self._ask_for_file())
        context.handle(KeepMap, lambda request: self._keep(request.card))
        QShortcut(QKeySequence(_COPY), canvas, self.copying.copy, context=Qt.ShortcutContext.WidgetShortcut)

    @property
    def history(self) -> MapHistory | None:
        return MapHistory(self._context) if self.canvas.isVisible() and self.scene.preparing else None

    def is_playing(self) -> bool:
        """Whether the table's controls are wanted. While the heroes only explore, the map has their room."""
        pace, pieces = self._context.ask(scenario.pace), self._context.controller.view.table.pieces
        foes = any(not (one.hidden or one.figure.down or one.figure.ally) for one in pieces)
        return pace.fight or pace.busy or foes

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()
        self._show_table(replace(self._context.controller.view.table, cues=()))
        self.scene.select(self._context.controller.selected)

    def _show_table(self, view: TableView) -> None:
        if self.isVisible():
            self.scene.playing = self.is_playing()
            self.scene.show_view(view)
            self.canvas.setAccessibleDescription(spoken(view))

    def refresh(self) -> None:
        if not self.isVisible():
            return
        view, before, had_keys = self._context.ask(maps.current), self.scene.map, self.hasFocus()
        if (view and view.key) != (before and before.key):
            self.canvas.strip.take(0)
        if self.scene.playing != self.is_playing():
            self._show_table(replace(self._context.controller.view.table, cues=()))
        self.scene.show_map(view)
        self._stack.setCurrentWidget(front := self.canvas if view else self._no_map)
        self.setFocusProxy(front)
        if had_keys:
            self.setFocus()
        self._idle.setVisible(not self.scene.playing)
        if view:
            self._name_show(view)
            self._decode_portraits(view)
            if not before or (view.walls, view.doors) != (before.walls, before.doors):
                self.warming.run(partial(_warm, view), lambda _none: None)

    def _decode_portraits(self, view: MapView) -> None:
        """Or the first zoom would wait for the larger copy of each."""
        for key in {chip.front.picture for chip in (*view.chips, *view.waiting)} - self._portraits:
            self._portraits.add(key)
            self.decoding.in_turn(
                partial(self._context.pictures.decode, key, _PORTRAIT_WIDTHS), lambda _image: None
            )

    def _name_show(self, view: MapView) -> None:
        on_air = view.on_air and not self._context.controller.view.header.table_covered
        text = _("Take it off the TV") if on_air else _("Show")
        self._show.setText(text if self.scene.playing else f"{text} · {_('Space')}")
        set_tone(self._show, "" if on_air else "primary")
        self._place_buttons()

    def _place_buttons(self) -> None:
        self._buttons.resize(self._buttons.sizeHint())
        self._buttons.move(QPoint(self.canvas.width() - self._buttons.width() - 6, 6))

    def _show_or_withdraw(self) -> None:
        self._context.do(later(maps.show), self)

    def _check_picture(self) -> None:
        if self.scene.ground.pixels.levels is None:
            explain(self.window(), _("The map’s picture is missing or damaged."), lasting=True)

    def _open_selection_menu(self) -> None:
        if item := self.scene.chip_of(self._context.controller.selected):
            self.canvas.open_menu(item.home.center())
        else:
            explain(self.window(), _("Select a card first."))

    def _fill_menu(self, menu: QMenu) -> None:
        context, view = self._context, self.scene.map
        assert view
        aims = [
            Action(_("Give the TV my view"), framing(view, self.scene.lens.seen)),
            Action(_("Give the TV the whole map"), framing(view, bounds_of(view))),
        ]
        menu.addAction(literal(view.name)).setEnabled(False)
        self.canvas.strip.fill_menu(submenu(menu, _("Tools")))
        context.fill(menu, later(maps.maps_menu), self)
        menu.addSeparator()
        context.fill(menu, aims, self)
        menu.addAction(f"{_('Copy the players’ map')}\t{key_name(_COPY)}", self.copying.copy)

    def _ask_for_file(self) -> None:
        ask_for_map(self, lambda path: self._take_files([path]))

    def _take_files(self, paths: Sequence[Path]) -> None:
        if len(paths) == 1:
            read_map(self, self._context.library.pictures, paths[0], self._open)
        else:
            explain(self.window(), _("Drop one file at a time."))

    def _open(self, card: MapCard) -> None:
        self._context.do(later(maps.open_card, of_the_campaign(card)), self)

    def _keep(self, card: MapCard) -> None:
        from vtt.packs.maps.importing import keep

        context, game = self._context, self._context.game
        pack = _("My cards for {game}").format(game=game.name)
        kept = _("{name} is in your cards, with its walls, rooms and pins.").format(name=localise(card.name))
        write = partial(keep, context.library, game.id, pack, card, context.pictures.read)
        see_through(self, write, lambda _key: tell(self.window(), kept))
