"""The cards that can be brought to the table, filtered by what is typed."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, QObject, Qt
from PySide6.QtGui import QIcon

from vtt.display import Front
from vtt.engine.cards import Card
from vtt.engine.names import name_key, name_keys
from vtt.engine.typed_numbers import read_count
from vtt.features.scenario.faces import front_of, kind_of_card
from vtt.packs.library import Library
from vtt.platform.i18n import fold, localise, spellings
from vtt.qt.art.cache import Pictures
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.models.rows import ROOT, Index, Role, plain_tooltip
from vtt.qt.scene.canvas import LIBRARY_CARD


def dragged_card(data: QMimeData) -> str | None:
    """Its id, which is empty for the open scene."""
    return bytes(data.data(LIBRARY_CARD).data()).decode() if data.hasFormat(LIBRARY_CARD) else None


class LibraryModel(QAbstractListModel):
    def __init__(self, kinds: Mapping[str, str], pictures: Pictures, parent: QObject | None = None) -> None:
        """`kinds` names, in the user's language, the kinds of card to list."""
        super().__init__(parent)
        self._kinds = kinds
        self._pictures = pictures
        self._revision = -1
        self._typed = ""
        self._shown: Sequence[Card] = ()
        self._all: list[tuple[Card, set[str]]] = []
        self._by_name: dict[str, Card] = {}
        self.concealed = frozenset[str]()
        self.cards: list[Card] = []
        self.describes: Callable[[Card], bool] = lambda _card: True

    def follow(
        self,
        library: Library,
        system: str,
        concealed: frozenset[str] = frozenset(),
        shown: Sequence[Card] = (),
    ) -> None:
        """What has been `shown` comes first, and then the user's own cards.

        The `concealed` cards are never listed, though one can be asked for by its whole name.
        """
        if (library.revision, concealed, shown) != (self._revision, self.concealed, self._shown):
            self._revision, self.concealed, self._shown = library.revision, concealed, shown
            ranks = {kind: rank for rank, kind in enumerate(self._kinds)}
            entries = [one for one in library.offered(system) if one.card.kind in ranks]
            entries.sort(key=lambda one: (not one.pack.own, ranks[one.card.kind]))
            cards = {card.id: card for card in (*shown, *(one.card for one in entries))}
            known = [(card, spellings(card.name)) for card in cards.values()]
            self._all = [(card, names) for card, names in known if card.id not in concealed]
            self._by_name = {name: card for card, names in known for name in names}
            self.search(self._typed)

    def read(self, typed: str) -> tuple[str, int]:
        """A name and a count."""
        return read_count(typed, self._by_name)

    def named(self, name: str) -> Card | None:
        return self._by_name.get(fold(name))

    def search(self, typed: str) -> None:
        """By name in any language, or by kind. The very name comes first, then those that start so."""
        self._typed, wanted = typed, fold(typed)
        kinds = {kind for kind, name in self._kinds.items() if fold(name).startswith(wanted)}
        found = [
            (card, names)
            for card, names in self._all
            if not wanted or kind_of_card(card) in kinds or any(wanted in name for name in names)
        ]
        if wanted:
            found.sort(
                key=lambda entry: (
                    wanted not in entry[1],
                    wanted in entry[1] and name_key(typed) not in name_keys(entry[0].name),
                    not any(name.startswith(wanted) for name in entry[1]),
                )
            )
        self.beginResetModel()
        self.cards = [card for card, _names in found] or self._near_misses(wanted)
        self.endResetModel()

    def _near_misses(self, wanted: str) -> list[Card]:
        """`goul` and `cultisti` are meant for the Ghoul and the Cultista."""
        if wanted in self._by_name:
            return []
        by_name = {name: card for card, names in self._all for name in names}
        close = (by_name[name] for name in get_close_matches(wanted, by_name, cutoff=0.8))
        return list({card.id: card for card in close}.values())

    def _front(self, card: Card) -> Front:
        """A large picture is left out until another thread has decoded it."""
        front, large = front_of(card), kind_of_card(card) in ("scene", "handout")
        return (
            replace(front, picture="")
            if large and not self._pictures.is_warm(front.picture, self._redraw)
            else front
        )

    def _redraw(self) -> None:
        if self.cards:
            self.dataChanged.emit(self.index(0), self.index(len(self.cards) - 1), [Role.DecorationRole])

    def kind_name(self, row: int) -> str:
        return self._kinds.get(kind_of_card(self.cards[row]), "")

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
                return QIcon(portrait_pixmap(self._front(card), self._pictures, 48))
            case Role.ToolTipRole:
                description = localise(card.description) if self.describes(card) else ""
                return plain_tooltip(f"{self.kind_name(index.row())}. {description}")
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
