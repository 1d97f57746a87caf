"""The panels beside the table: turn order, library and the TV's preview; the selected card and the log."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.campaign.access import Access
from vtt.campaign.views import at_hand
from vtt.display import Row, Spot
from vtt.engine.actions import Use, later
from vtt.engine.cards import Card
from vtt.features.adventure.cards import STORY_KIND_NAMES
from vtt.features.printing import TwoSided
from vtt.features.stage.commands import MoveInOrder
from vtt.features.table import gestures
from vtt.features.table.sections import Header
from vtt.platform.i18n import N_, _
from vtt.qt.context.context import Context
from vtt.qt.models.library import LibraryModel
from vtt.qt.models.rows import TurnOrderModel
from vtt.qt.pages.table.library_panel import LibraryPanel
from vtt.qt.pages.table.tv.preview import TvPreview
from vtt.qt.widgets.basics import column, holder
from vtt.qt.widgets.card_panel import BackPanel
from vtt.qt.widgets.enlarged import EnlargedCard
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.lists import HistoryView, RosterView
from vtt.qt.widgets.notice import explain


class TableSides(QObject):
    resized = Signal()

    def __init__(self, context: Context, page: QWidget) -> None:
        super().__init__(page)
        self._context, self._page, controller = context, page, context.controller
        views, solo = context.game.views, controller.solo
        turns = TurnOrderModel([_(title) for title in views.columns], context.pictures, self)
        self.order = RosterView(turns, _("Turn order"))
        # They would give a scenario away to a solo player.
        story_kinds = {} if solo else {**STORY_KIND_NAMES, "map": N_("Map")}
        kinds = {kind: _(name) for kind, name in {**views.kinds, **story_kinds, "scene": N_("Scene")}.items()}
        cards = LibraryModel(kinds, context.pictures, self)
        cards.describes = lambda card: context.ask(Access.shows, card)
        self.library = LibraryPanel(cards, context.pictures)
        hint = ("" if solo else views.search_hint) or N_("Library · {key}")
        self.library.search.setPlaceholderText(_(hint).format(key=key_name("Ctrl+K")))
        no_back = (
            _("Select a card to read its back.")
            if solo
            else _("Select a card to read its back. Players never see it.")
        )
        self.back = BackPanel(context.pictures, 250, no_back)
        self.log = context.history(self)
        self.preview = TvPreview(context)
        self.log_view = HistoryView(self.log, _("Log"))
        self.log_view.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.log_view.setMinimumHeight(self.log_view.fontMetrics().height() * 5 + 6)
        # For a scenario's panels.
        self.above, self.under_back = column(), column(spacing=3)
        self.left = holder(column(self.above, self.order, (self.library, 1), self.preview))
        # Its parts take their heights from the page's, which must not in turn depend on them.
        self.left.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._right = column(self.back, self.under_back, (self.log_view, 1))
        self.right = holder(self._right)
        self._width = self._wider = 0
        # The id of the card whose back is on show, or the key of whoever has it.
        self.card_key = ""
        # A solo player's window is itself a players' screen.
        self.preview.setHidden(solo)
        self._card: TwoSided | None = None
        self._header = controller.view.header

        controller.order_changed.connect(self._show_order)
        controller.card_changed.connect(self._show_card)
        controller.header_changed.connect(self._retell)
        controller.selection_changed.connect(self._show_selection)
        controller.changed.connect(self.log.follow)
        controller.changed.connect(self.follow_library)
        self.library.browsed.connect(self._browse)
        self.library.nothing_found.connect(lambda: self._show_selection(controller.selected))
        self.library.added.connect(self._take)
        self.library.improvised.connect(
            lambda name, count: context.do(later(gestures.improvise, name, count), page)
        )
        self.library.menu_requested.connect(
            lambda card, where: context.do(later(at_hand.library_menu, card), page, where)
        )
        for change in (turns.rowsInserted, turns.rowsRemoved):
            change.connect(self._fit_order)
        self.order.chosen.connect(context.select)
        self.order.number_typed.connect(lambda *typed: context.do(later(gestures.set_number, *typed), page))
        turns.moved.connect(lambda key, position: context.submit(MoveInOrder(key, position)))
        context.handle(Use.LIBRARY, lambda _use: self._search(), page)
        context.handle(Use.ENLARGE, lambda _use: self._enlarge())
        self._show_order(controller.view.order)
        self._show_selection(controller.selected)

    def set_width(self, width: int) -> None:
        self._width = width
        self.left.setFixedWidth(width + 14)
        self.right.setFixedWidth(width + self._wider)
        self.back.fit_width(width)
        self.preview.setFixedHeight(0 if self.preview.isHidden() else (width + 14) * 9 // 16)
        self._fit_order()

    def make_room(self, *, notes: bool, wider: int) -> None:
        """For a scene's `notes`, which win over the log."""
        self._wider = wider
        self.right.setFixedWidth(self._width + wider)
        self._right.setStretchFactor(self.under_back, 20 * notes)
        self.resized.emit()

    def spare_height(self) -> int:
        """On the left, above a library of a few rows."""
        return self._page.height() - self.preview.height() - 130

    def _fit_order(self) -> None:
        wanted = self.order.height_for(max(4, self.order.roster.rowCount()))
        room = self._page.height() - self.preview.height() - (150 if self.above.isEmpty() else 195)
        self.order.setFixedHeight(min(wanted, max(self.order.height_for(4), room)))
        self.resized.emit()

    def follow_library(self) -> None:
        context = self._context
        self.library.library.follow(
            context.library, context.game.id, context.concealed(), context.ask(at_hand.shown_so_far)
        )

    def _show_order(self, rows: Sequence[Row]) -> None:
        self.order.roster.show_rows(rows)
        self.order.follow(self._context.controller.selected)
        self.order.show_whoever_acts()

    def _show_selection(self, key: str) -> None:
        self.card_key = key
        self.order.follow(key)
        self._show_card(self._context.controller.view.card)

    def _browse(self, card: Card) -> None:
        self.card_key = card.id
        self._show_card(self._context.ask(at_hand.both_sides, card))

    def _show_card(self, card: TwoSided | None) -> None:
        self._card = card
        self.back.show_face(card.back if card else None)

    def _retell(self, header: Header) -> None:
        """The lines already in the log gain their numbers with a first victory, and lose them on undo."""
        before, self._header = self._header, header
        if (header.veiled, header.earned) != (before.veiled, before.earned):
            self.log.reload()

    def _search(self) -> None:
        self.library.search.setFocus()
        self.library.search.selectAll()

    def _take(self, card: Card, count: int) -> None:
        self._context.do(later(at_hand.take, card, count, None), self._page, self.library.corner())

    def drop_card(self, card_id: str, spot: Spot) -> None:
        self._context.do(later(at_hand.dropped, card_id, spot), self._page, QCursor.pos())

    def _enlarge(self) -> None:
        """Both sides of the card whose back is on show."""
        if card := self._card:
            EnlargedCard(self._page, self._context.pictures, card.front.name, (card.front, card.back))
        else:
            explain(self._page.window(), _("Select a card first."))
