"""The cards that can be brought to the table, filtered by what is typed."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, QObject, Qt
from PySide6.QtGui import QIcon

from vtt.core.cards import Card
from vtt.display import Front
from vtt.i18n import fold, localise, spellings
from vtt.qt.art.cache import Pictures
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.models.rows import ROOT, Index, Role, plain_tooltip
from vtt.qt.table.canvas import LIBRARY_CARD


class LibraryModel(QAbstractListModel):
    def __init__(
        self,
        cards: Sequence[Card],
        kinds: Mapping[str, str],
        pictures: Pictures,
        parent: QObject | None = None,
    ) -> None:
        """`kinds` names, in the user's language, the kinds of card to list."""
        super().__init__(parent)
        self._kinds = kinds
        self._all = [card for kind in kinds for card in cards if card.kind == kind]
        self._pictures = pictures
        self.cards = self._all

    def search(self, typed: str) -> None:
        """By name in any language, or by kind. Names that start with the text come first."""
        wanted = fold(typed)

        def matches(card: Card) -> bool:
            return any(wanted in name for name in spellings(card.name)) or fold(
                self._kinds[card.kind]
            ).startswith(wanted)

        self.beginResetModel()
        found = filter(matches, self._all)
        self.cards = sorted(
            found, key=lambda card: not any(n.startswith(wanted) for n in spellings(card.name))
        )
        self.endResetModel()

    def find(self, card_id: str) -> Card | None:
        return next((card for card in self._all if card.id == card_id), None)

    def kind_name(self, row: int) -> str:
        return self._kinds[self.cards[row].kind]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        card = self.cards[index.row()]
        match role:
            case Role.DisplayRole:
                return localise(card.name)
            case Role.DecorationRole:
                return QIcon(portrait_pixmap(Front(localise(card.name), card.picture), self._pictures, 48))
            case Role.ToolTipRole:
                return plain_tooltip(f"{self.kind_name(index.row())}. {localise(card.description)}")
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else super().flags(index)
        )

    def mimeTypes(self) -> list[str]:
        return [LIBRARY_CARD]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(LIBRARY_CARD, self.cards[indexes[0].row()].id.encode())
        return data
