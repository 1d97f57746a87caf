"""The parts of the import dialog: a choice for each column, and the cards that result."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QListView, QScrollArea, QWidget

from vtt.engine.cards import Card
from vtt.features.table.figures import plain_front
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.packs.spreadsheets.sources import Table
from vtt.packs.spreadsheets.vocabulary import field_label
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import Pictures
from vtt.qt.widgets.basics import column, holder, label, row
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.fields import ChoiceField

_CARD_WIDTH = 220


class ColumnChoices(QScrollArea):
    # The column, and the target chosen for it.
    chosen = Signal(int, str)

    def __init__(self) -> None:
        super().__init__()
        self._choices: list[ChoiceField] = []
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(470)

    def show_table(self, table: Table) -> None:
        grid, self._choices = QGridLayout(), []
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setVerticalSpacing(4)
        for at, header in enumerate(table.headers):
            example = next((one.cell(at) for one in table.rows[:50] if one.cell(at)), "")
            choice = ChoiceField({}, header).narrow(8)
            choice.edited.connect(lambda at=at: self.chosen.emit(at, self._choices[at].value()))
            self._choices.append(choice)
            grid.addWidget(_cut(header, 160), at, 0)
            grid.addWidget(_cut(example, 100, "muted"), at, 1)
            grid.addWidget(choice, at, 2)
        grid.setColumnStretch(2, 1)
        self.setWidget(holder(column(grid, None)))

    def show_mapping(self, mapping: Sequence[str], targets: Sequence[str]) -> None:
        choices = {"": _("Not imported")} | {target: field_label(target) for target in targets}
        for choice, target in zip(self._choices, mapping, strict=True):
            choice.set_choices(choices)
            choice.set_value(target)


def _cut(text: str, width: int, tone: str = "") -> QLabel:
    made = label("", tone)
    made.ensurePolished()
    made.setFixedWidth(width)
    made.setText(
        made.fontMetrics().elidedText(" ".join(text[:200].split()), Qt.TextElideMode.ElideRight, width)
    )
    return made


class CardsPreview(QWidget):
    def __init__(self, library: Library, system: str) -> None:
        super().__init__()
        self._system = GAMES[system]
        self._cards: Sequence[Card] = ()
        self._names = QStringListModel(self)
        self.list = QListView()
        self.list.setAccessibleName(_("Cards"))
        self.list.setModel(self._names)
        self.list.setUniformItemSizes(True)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.selectionModel().currentChanged.connect(self._show)
        pictures = Pictures(library.pictures.read)
        self.front, self.back = CardPanel(pictures, _CARD_WIDTH), CardPanel(pictures, _CARD_WIDTH)
        self.setLayout(row((self.list, 1), self.front, self.back, spacing=10))
        self.setFixedHeight(self.front.height())

    def show_cards(self, cards: Sequence[Card]) -> None:
        place = max(0, min(self.list.currentIndex().row(), len(cards) - 1))
        self._cards = cards
        self._names.setStringList([localise(card.name) for card in cards])
        self.list.setCurrentIndex(self._names.index(place))
        self._show(self.list.currentIndex())

    def _show(self, index: QModelIndex) -> None:
        card = self._cards[index.row()] if index.isValid() else None
        self.front.show_face(plain_front(card) if card else None)
        self.back.show_face(self._system.back(card) if card else None)
