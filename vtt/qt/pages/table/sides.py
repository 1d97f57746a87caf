"""The panels beside the table: turn order, library and the TV's preview; the selected card and the log."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from vtt.display import Front
from vtt.engine.cards import Card
from vtt.platform.i18n import _, localise
from vtt.qt.models.history import HistoryModel
from vtt.qt.models.library import LibraryModel
from vtt.qt.models.rows import TurnOrderModel
from vtt.qt.pages.table.library_panel import LibraryPanel
from vtt.qt.pages.table.tv.preview import TvPreview
from vtt.qt.widgets.basics import column
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.enlarged import EnlargedCard
from vtt.qt.widgets.lists import HistoryView, RosterView, typed_change
from vtt.qt.widgets.notice import explain

if TYPE_CHECKING:
    from vtt.qt.pages.table.page import TablePage


class TableSides(QObject):
    def __init__(self, page: "TablePage") -> None:
        super().__init__(page)
        self._page = page
        context, words = page.context, page.words
        campaign = context.controller.campaign
        turns = TurnOrderModel(words.headers, context.pictures, self)
        self.order = RosterView(turns, _("Turn order"))
        cards = LibraryModel({**words.kinds, "scene": _("Scene")}, context.pictures, self)
        cards.describes = lambda card: context.state.solo.shows(card)
        self.library = LibraryPanel(cards, context.pictures)
        if words.search:
            self.library.search.setPlaceholderText(words.search)
        no_back = words.no_back or _("Select a card to read its back. Players never see it.")
        self.back = CardPanel(context.pictures, 250, no_back)
        self.log = HistoryModel(campaign, campaign.lines, self)
        self.preview = TvPreview(context, page.scene.motion)
        if not page.HAS_PREVIEW:
            self.preview.hide()
        self._front: Front | None = None

        page.left.setLayout(column(self.order, (self.library, 1), self.preview))
        page.right.setLayout(column(self.back, (HistoryView(self.log, _("Log")), 1)))

        context.controller.changed.connect(self.log.follow)
        context.selection_changed.connect(self._show_selection)
        self.library.browsed.connect(self._browse)
        self.library.nothing_found.connect(lambda: self._show_selection(context.selected))
        self.library.added.connect(page.take_card)
        self.library.improvised.connect(page.improvise)
        self.library.finished.connect(page.canvas.setFocus)
        self.library.menu_requested.connect(page.open_card_menu)
        self.order.chosen.connect(context.select)
        self.order.menu_requested.connect(page.open_actor_menu)
        turns.edited.connect(self._edit)
        turns.moved.connect(page.reorder)

    def fit(self) -> None:
        page = self._page
        self.back.fit_width(page.right.maximumWidth())
        self.preview.setFixedHeight(page.left.maximumWidth() * 9 // 16 if page.HAS_PREVIEW else 0)
        wanted = self.order.height_for(max(4, self.order.roster.rowCount()))
        self.order.setFixedHeight(
            min(wanted, max(self.order.height_for(4), page.height() - self.preview.height() - 150))
        )

    def refresh(self) -> None:
        context = self._page.context
        self.library.library.follow(context.library, context.system.id, context.concealed())
        self.order.roster.show_rows(self._page.order_rows())
        self.fit()
        self._show_selection(context.selected)
        self.order.show_whoever_acts()

    def _show_selection(self, key: str) -> None:
        self.order.follow(key)
        self.back.show_face(self._page.back_of(key))
        self._front = next((row.front for row in self.order.roster.rows if row.key == key), None)

    def _browse(self, card: Card) -> None:
        self.back.show_face(self._page.context.back_of(card))
        self._front = Front(localise(card.name), card.picture)

    def _edit(self, key: str, column: int, typed: str) -> None:
        if change := typed_change(self.order, typed):
            self._page.edit_number(key, column, *change)

    def enlarge(self) -> None:
        """Both sides of the card whose back is on show."""
        page = self._page
        if self._front and self.back.face:
            EnlargedCard(page, page.context.pictures, self._front.name, (self._front, self.back.face))
        else:
            explain(page.window(), _("Select a card first."))
