"""The table with the turn order, the library, the selected card and the log around it. A game fills it in."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from vtt.display import Back, Row, Scenery, Spot, TableView
from vtt.engine.cards import Card, SceneCard
from vtt.engine.events import kind_of
from vtt.features.stage.staging import ShowScenery
from vtt.games.chronicles import CHRONICLES
from vtt.platform.i18n import _
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context, Page
from vtt.qt.pages.table.tv.showing import fill_visibility
from vtt.qt.scene.canvas import TableCanvas
from vtt.qt.scene.master_scene import MasterScene
from vtt.qt.scene.spoken import spoken
from vtt.qt.widgets.basics import column, next_turn, pop_up, row
from vtt.qt.widgets.notice import explain

if TYPE_CHECKING:
    from vtt.qt.pages.table.sides import TableSides

_BREATH_MS = 3


class SideWords(Struct, frozen=True):
    """A game's words for the panels. `kinds` names the kinds of card that the library lists."""

    headers: Sequence[str]
    kinds: Mapping[str, str]
    no_back: str = ""
    search: str = ""


class TablePage(Page):
    HAS_PREVIEW = True

    # The sides that were held back are there.
    completed = Signal()

    def __init__(self, context: Context, words: SideWords) -> None:
        super().__init__(context)
        self.words = words
        self.scene = MasterScene(context.pictures, self)
        canvas = self.canvas = TableCanvas(self.scene)
        self.left, self.right = QWidget(), QWidget()
        # The table answers a key first, and the panels beside it a moment later.
        self._sides_due = next_turn(self, self._refresh_sides)
        self._sides_wait, self._painted = False, next_turn(self, self._take_breath)
        self._completion = QTimer(self, singleShot=True, interval=_BREATH_MS)
        self._completion.timeout.connect(self._complete)
        self._after_click: object = None
        self._followed = ""

        self._centre = column((canvas, 1))
        self._columns = row(self.left, (self._centre, 1), self.right)
        self.setLayout(self._columns)
        self.setFocusProxy(canvas)

        context.selection_changed.connect(self._show_selection)
        canvas.welcomes = self._welcomes
        canvas.clicked.connect(self._click)
        canvas.double_clicked.connect(self._flip)
        canvas.menu_requested.connect(self._spot_menu)
        canvas.dragged.connect(self._drop)
        canvas.card_dropped.connect(self._drop_card)

    @cached_property
    def sides(self) -> "TableSides":
        from vtt.qt.pages.table.sides import TableSides

        return TableSides(self)

    def add_controls(self, controls: QWidget) -> None:
        self._centre.addWidget(controls)

    def hold_back_sides(self) -> None:
        """Until the table has been painted: at start-up they take longer than it does."""
        self._sides_wait = True

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self._sides_wait:
            self._painted.start()

    def _take_breath(self) -> None:
        """A key that was pressed during the first painting is answered before the sides are built."""
        if not self._completion.isActive():
            self._completion.start()

    def _complete(self) -> None:
        QApplication.sendPostedEvents()
        self._painted.stop()
        self._sides_wait = False
        self._refresh_sides()
        self.completed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = round(max(text_size() * 15.5, min(self.width() * 0.185, self.height() * 0.43)))
        self.left.setFixedWidth(side + 14)
        self.right.setFixedWidth(side)
        if not self._sides_wait:
            self.sides.fit()
        # Now, or the table would be painted for the old widths first.
        self._columns.activate()

    def refresh(self, events: Sequence[Any] = ()) -> None:
        view = self.table_view(events)
        self.scene.show_view(view)
        self.canvas.setAccessibleDescription(spoken(view))
        self.scene.select(self.context.selected)
        self._sides_due.start()

    def follow(self, subject: str, events: Sequence[Any]) -> None:
        """The back beside the table is that of the `subject` of the action, until the master picks another.

        A card that has just been put behind the screen comes first, unless it is an encounter's reserve.
        """
        state, role = self.context.state, CHRONICLES[self.context.system.id].role
        staged = any(kind_of(event) == "staged" for event in events)
        if staged and state.creatures[-1].hidden and "fight" not in map(role, events):
            self.context.selected = state.creatures[-1].id
        elif subject and (subject != self._followed or not state.find(self.context.selected)):
            self.context.selected = subject
        self._followed = subject

    def _refresh_sides(self) -> None:
        if not self._sides_wait:
            self.sides.refresh()
        self.canvas.bring_into_view(self.context.selected)

    def _show_selection(self, key: str) -> None:
        self.scene.select(key)
        self.canvas.bring_into_view(key)

    def _click(self, spot: Spot, where: QPoint) -> None:
        before = self.context.state
        self.click(spot, where)
        self._after_click = self.context.state if self.context.state is not before and spot.actor else None

    def _flip(self, spot: Spot) -> None:
        # The first half of a double click has aimed at a card that the master only wanted to read.
        if self._after_click is self.context.state:
            self.context.controller.undo()
            self.context.select(spot.key)
        self._after_click = None
        self.scene.flip(spot.key)

    def _welcomes(self, source: Spot, target: Spot) -> bool:
        command = self.command_for_drag(source, target)
        return command is not None and self.context.controller.objection(command) is None

    def _drop(self, source: Spot, target: Spot) -> None:
        if command := self.command_for_drag(source, target):
            self.context.submit(command)

    def _drop_card(self, card_id: str, spot: Spot) -> None:
        if card := self.sides.library.library.find(card_id):
            self.take_card(card, 1, spot)

    def take_card(self, card: Card, count: int, spot: Spot | None = None) -> None:
        if isinstance(card, SceneCard):
            self.context.submit(ShowScenery(Scenery(card.picture)))
        else:
            self.add_card(card, count, spot)

    def _spot_menu(self, spot: Spot, where: QPoint) -> None:
        if spot.actor:
            self.context.select(spot.actor)
        pop_up(self, where, lambda menu: self._fill_menu(menu, spot))

    def _fill_menu(self, menu: QMenu, spot: Spot) -> None:
        for creature in self.context.state.creatures:
            if creature.id == spot.actor and not self.context.state.solo.options.on:
                fill_visibility(menu, self.context, self, creature)
        if spot.actor:
            menu.addAction(_("Enlarge"), self.sides.enlarge)
        self.fill_spot_menu(menu, spot)

    def open_tv_menu(self) -> None:
        self.context.page_requested.emit("table")
        self.sides.preview.open_menu()

    def open_actor_menu(self, key: str, where: QPoint) -> None:
        self._spot_menu(Spot("seat", key), where)

    def open_card_menu(self, card: Card, where: QPoint) -> None:
        pop_up(self, where, lambda menu: self.fill_card_menu(menu, card))

    def open_selection_menu(self) -> None:
        self.context.page_requested.emit("table")
        if sprite := self.scene.sprite_of(self.context.selected):
            self.open_actor_menu(self.context.selected, self.canvas.on_screen(sprite.home.center()))
        else:
            explain(self.window(), _("Select a card first."))

    def search_library(self) -> None:
        self.context.page_requested.emit("table")
        self.sides.library.search.setFocus()
        self.sides.library.search.selectAll()

    def gestures(self) -> str:
        if self.scene.die.isVisible():
            return _("Drag the die onto a target, and cards from the library to the table. Esc drops a drag.")
        return _(
            "Drag from the deck to draw one card, or drag the deck onto a target to attack it. "
            "Drag a hand to another target, cards from the library to the table, and chips between the pot "
            "and the heroes. Esc drops a drag."
        )

    # What a game provides

    def table_view(self, events: Sequence[Any]) -> TableView:
        raise NotImplementedError

    def order_rows(self) -> list[Row]:
        raise NotImplementedError

    def back_of(self, key: str) -> Back | None:
        raise NotImplementedError

    def command_for_drag(self, source: Spot, target: Spot) -> object | None:
        raise NotImplementedError

    def click(self, spot: Spot, where: QPoint) -> None:
        raise NotImplementedError

    def fill_spot_menu(self, menu: QMenu, spot: Spot) -> None:
        raise NotImplementedError

    def fill_card_menu(self, menu: QMenu, card: Card) -> None:
        raise NotImplementedError

    def add_card(self, card: Card, count: int, spot: Spot | None = None) -> None:
        raise NotImplementedError

    def improvise(self, name: str, count: int) -> None:
        raise NotImplementedError

    def edit_number(self, key: str, column: int, value: int, relative: bool) -> None:
        raise NotImplementedError

    def reorder(self, key: str, position: int) -> None:
        raise NotImplementedError
