"""The Event or the Malus Verbis of each of the 52 cards, editable for this campaign."""

from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from vtt.display import RANKS, SUITS, PlayingCard
from vtt.engine.prepared import PreparedKind
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import EventCard, MalusCard
from vtt.games.angoli.views import preparation
from vtt.games.angoli.words.names import suit_choices
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.games.angoli.card_kinds import omen_rules
from vtt.qt.pages.prepare.pages import PreparedPage
from vtt.qt.widgets.basics import button, column, label, panel, row, scrolling
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.fields import ProseField, TextField
from vtt.qt.widgets.forms import Form


class OmensPage(PreparedPage):
    def __init__(self, context: Context, table: PreparedKind) -> None:
        super().__init__(context, table)
        self._texts = context.ask(preparation.omens, table)
        self._card = PlayingCard(RANKS[0], SUITS[0])
        self.grid = QTableWidget(len(RANKS), len(SUITS))
        self.grid.setAccessibleName(_("Events") if isinstance(self._omen(), EventCard) else _("Malus Verbis"))
        self.grid.setHorizontalHeaderLabels(list(suit_choices().values()))
        self.grid.setVerticalHeaderLabels([PlayingCard(rank).rank_sign for rank in RANKS])
        for header in (self.grid.horizontalHeader(), self.grid.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.setCornerButtonEnabled(False)
        self.grid.setTabKeyNavigation(False)
        self.grid.setShowGrid(False)
        self.grid.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.setCurrentCell(0, 0)

        form = self.form = Form(self._omen(), self)
        self._face = CardPanel(context.pictures, 110)
        self._restore = button(_("Restore the pack’s text"), self._restore_original)
        words = column(
            form.bind("name", TextField(_("Name"))), form.bind("text", ProseField(_("Text to read aloud"), 5))
        )
        advice = label(
            _("Unofficial texts, written for Gettone. Your changes stay in this campaign."),
            "muted",
            wrap=True,
        )
        editor = panel(
            row(self._face, (words, 1)), *omen_rules(context, form), None, advice, row(None, self._restore)
        )
        self.setLayout(row((self.grid, 5), (scrolling(editor), 3)))
        self.grid.currentCellChanged.connect(self._choose)
        form.edited.connect(self._save)

    def _omen(self) -> EventCard | MalusCard:
        return self._texts[self._card].omen

    def go_to(self, key: str) -> None:
        card = next(card for card, text in self._texts.items() if text.omen.card == key)
        self.grid.setCurrentCell(RANKS.index(card.rank), SUITS.index(card.suit))

    def refresh(self) -> None:
        self._texts = self.context.ask(preparation.omens, self.kind)
        for line, rank in enumerate(RANKS):
            for place, suit in enumerate(SUITS):
                name = localise(self._texts[PlayingCard(rank, suit)].omen.name)
                if cell := self.grid.item(line, place):
                    cell.setText(name)
                else:
                    self.grid.setItem(line, place, QTableWidgetItem(name))
        self.form.load(self._omen())
        self._face.show_face(self._card)
        self._restore.setEnabled(self._texts[self._card].original is not None)

    def _choose(self, line: int, place: int) -> None:
        self._card = PlayingCard(RANKS[line], SUITS[place])
        self.refresh()

    def _save(self) -> None:
        if self.form.value() != self._omen():
            self.submit_or_revert(c.EditOmen(self.form.value()))

    def _restore_original(self) -> None:
        if original := self._texts[self._card].original:
            self.context.submit(c.EditOmen(original))
