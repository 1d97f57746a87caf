"""The table with the turn order, the library, the selected card and the log around it. A game fills it in."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from vtt.core.cards import Card, SceneCard
from vtt.core.errors import UserError
from vtt.core.staging import ShowScenery
from vtt.core.typed_numbers import read_change
from vtt.display import Back, Front, Scenery, TableView
from vtt.i18n import _, localise
from vtt.qt.art.style import text_size
from vtt.qt.master.desk import Desk, Page
from vtt.qt.master.tv.preview import TvPreview
from vtt.qt.master.tv.showing import fill_visibility
from vtt.qt.master.widgets.basics import column, holder, next_turn, pop_up, row
from vtt.qt.master.widgets.card_panel import CardPanel
from vtt.qt.master.widgets.enlarged import EnlargedCard
from vtt.qt.master.widgets.library_panel import LibraryPanel
from vtt.qt.master.widgets.lists import HistoryView, RosterView
from vtt.qt.master.widgets.notice import explain
from vtt.qt.models.history import HistoryModel
from vtt.qt.models.library import LibraryModel
from vtt.qt.models.rows import Row, TurnOrderModel
from vtt.qt.table.canvas import Spot, TableCanvas
from vtt.qt.table.master_scene import MasterScene
from vtt.qt.table.spoken import spoken


def typed_change(view: RosterView, typed: str) -> tuple[int, bool] | None:
    """Reads a cell's `7`, `+1` or `-3`, or explains under the cell why it cannot."""
    try:
        return read_change(typed)
    except UserError as error:
        explain(view.viewport(), str(error), part=view.visualRect(view.currentIndex()))
        return None


class TablePage(Page):
    def __init__(
        self, desk: Desk, headers: Sequence[str], kinds: Mapping[str, str], no_back: str = ""
    ) -> None:
        super().__init__(desk)
        campaign = desk.controller.campaign
        self.scene = MasterScene(desk.pictures, self)
        self.canvas = TableCanvas(self.scene)
        self.order = RosterView(TurnOrderModel(headers, desk.pictures, self), _("Turn order"))
        cards = LibraryModel({**kinds, "scene": _("Scene")}, desk.pictures, self)
        cards.describes = lambda card: desk.state.solo.shows(card)
        self.library = LibraryPanel(cards, desk.pictures)
        self.back = CardPanel(
            desk.pictures, 250, no_back or _("Select a card to read its back. Players never see it.")
        )
        self.log = HistoryModel(campaign, campaign.lines, self)
        self.preview = TvPreview(desk)

        # The table answers a key first, and the panels beside it a moment later.
        self._sides = next_turn(self, self._refresh_sides)
        self._front: Front | None = None
        self._step_of_click: int | None = None

        self._centre = column((self.canvas, 1))
        self._left = holder(column(self.order, (self.library, 1), self.preview))
        self._right = holder(column(self.back, (HistoryView(self.log, _("Log")), 1)))
        self._columns = row(self._left, (self._centre, 1), self._right)
        self.setLayout(self._columns)
        self.setFocusProxy(self.canvas)
        self._connect()

    def _connect(self) -> None:
        desk, canvas, library, order = self.desk, self.canvas, self.library, self.order
        desk.controller.changed.connect(self.log.follow)
        desk.selection_changed.connect(self._show_selection)
        canvas.welcomes = self._welcomes
        canvas.clicked.connect(self._click)
        canvas.double_clicked.connect(self._flip)
        canvas.menu_requested.connect(self._spot_menu)
        canvas.dragged.connect(self._drop)
        canvas.card_dropped.connect(self._drop_card)
        library.browsed.connect(self._browse)
        library.added.connect(self._add)
        library.improvised.connect(self.improvise)
        library.finished.connect(canvas.setFocus)
        library.menu_requested.connect(self._card_menu)
        order.chosen.connect(desk.select)
        order.menu_requested.connect(self._row_menu)
        order.roster.edited.connect(self._edit)
        assert isinstance(order.roster, TurnOrderModel)
        order.roster.moved.connect(self.reorder)

    def add_controls(self, controls: QWidget) -> None:
        self._centre.addWidget(controls)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = round(max(text_size() * 15.5, min(self.width() * 0.185, self.height() * 0.43)))
        self._left.setFixedWidth(side + 14)
        self._right.setFixedWidth(side)
        self.back.fit_width(side)
        self.preview.setFixedHeight(0 if self.preview.isHidden() else (side + 14) * 9 // 16)
        self._fit_order()
        # Now, or the table would be painted for the old widths first.
        self._columns.activate()

    def _fit_order(self) -> None:
        wanted = self.order.height_for(max(4, self.order.roster.rowCount()))
        self.order.setFixedHeight(
            min(wanted, max(self.order.height_for(4), self.height() - self.preview.height() - 150))
        )

    def refresh(self, events: Sequence[Any] = ()) -> None:
        view = self.table_view(events)
        self.scene.show_view(view)
        self.canvas.setAccessibleDescription(spoken(view))
        self.scene.select(self.desk.selected)
        self._sides.start()

    def _refresh_sides(self) -> None:
        self.library.library.follow(self.desk.library, self.desk.system.id)
        self.order.roster.show_rows(self.order_rows())
        self._fit_order()
        self._show_selection(self.desk.selected)

    def _show_selection(self, key: str) -> None:
        self.scene.select(key)
        self.order.follow(key)
        self.back.show_face(self.back_of(key))
        self._front = next((row.front for row in self.order.roster.rows if row.key == key), None)
        self.canvas.bring_into_view(key)

    def _browse(self, card: Card) -> None:
        self.back.show_face(self.desk.back_of(card))
        self._front = Front(localise(card.name), card.picture)

    def _click(self, spot: Spot, where: QPoint) -> None:
        before = self.desk.controller.campaign.head
        self.click(spot, where)
        after = self.desk.controller.campaign.head
        self._step_of_click = after if after != before and spot.actor else None

    def _flip(self, spot: Spot) -> None:
        # The first half of a double click has aimed at a card that the master only wanted to read.
        if self._step_of_click == self.desk.controller.campaign.head:
            self.desk.controller.undo()
            self.desk.select(spot.key)
        self._step_of_click = None
        self.scene.flip(spot.key)

    def _welcomes(self, source: Spot, target: Spot) -> bool:
        command = self.command_for_drag(source, target)
        return command is not None and self.desk.controller.objection(command) is None

    def _drop(self, source: Spot, target: Spot) -> None:
        if command := self.command_for_drag(source, target):
            self.desk.submit(command)

    def _drop_card(self, card_id: str, spot: Spot) -> None:
        if card := self.library.library.find(card_id):
            self._add(card, 1, spot)

    def _add(self, card: Card, count: int, spot: Spot | None = None) -> None:
        if isinstance(card, SceneCard):
            self.desk.submit(ShowScenery(Scenery(card.picture)))
        else:
            self.add_card(card, count, spot)

    def _edit(self, key: str, column: int, typed: str) -> None:
        if change := typed_change(self.order, typed):
            self.edit_number(key, column, *change)

    def _spot_menu(self, spot: Spot, where: QPoint) -> None:
        if spot.actor:
            self.desk.select(spot.actor)
        pop_up(self, where, lambda menu: self._fill_menu(menu, spot))

    def _fill_menu(self, menu: QMenu, spot: Spot) -> None:
        for creature in self.desk.state.creatures:
            if creature.id == spot.actor and not self.desk.state.solo.options.on:
                fill_visibility(menu, self.desk, self, creature)
        if spot.actor:
            menu.addAction(_("Enlarge"), self.enlarge)
        self.fill_spot_menu(menu, spot)

    def enlarge(self) -> None:
        """Both sides of the card whose back is beside the table."""
        if self._front and self.back.face:
            EnlargedCard(self, self.desk.pictures, self._front.name, (self._front, self.back.face))
        else:
            explain(self.window(), _("Select a card first."))

    def open_tv_menu(self) -> None:
        self.desk.page_requested.emit("table")
        self.preview.open_menu()

    def _row_menu(self, key: str, where: QPoint) -> None:
        self._spot_menu(Spot("seat", key), where)

    def _card_menu(self, card: Card, where: QPoint) -> None:
        pop_up(self, where, lambda menu: self.fill_card_menu(menu, card))

    def open_selection_menu(self) -> None:
        self.desk.page_requested.emit("table")
        if sprite := self.scene.sprite_of(self.desk.selected):
            self._row_menu(self.desk.selected, self.canvas.on_screen(sprite.home.center()))
        else:
            explain(self.window(), _("Select a card first."))

    def search_library(self) -> None:
        self.desk.page_requested.emit("table")
        self.library.search.setFocus()
        self.library.search.selectAll()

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
