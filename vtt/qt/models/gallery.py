"""Every card of a game, filtered."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, QStringListModel

from vtt.packs.packs import Entry
from vtt.platform.i18n import fold, localise, spellings
from vtt.qt.models.rows import Index, Role, plain_tooltip


class GalleryModel(QStringListModel):
    """Qt holds the names, since laying out the grid asks for the number of rows at every one."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._all: Sequence[Entry] = ()
        self._names: list[str] = []
        self.entries: list[Entry] = []

    def hold(self, entries: Sequence[Entry]) -> None:
        self._all, self._names = entries, []

    def holds(self, ids: set[str]) -> bool:
        return any(entry.card.id in ids for entry in self._all)

    def _named(self, words: list[str]) -> Sequence[Entry]:
        if words and not self._names:
            self._names = ["\n".join(spellings(entry.card.name)) for entry in self._all]
        places: Sequence[int] = range(len(self._all))
        for word in words:
            places = [place for place in places if word in self._names[place]]
        return [self._all[place] for place in places]

    def narrow(self, typed: str, pack: str, kind: str, cost: int | None) -> None:
        """Every word must be in the name, in any language. An empty filter lets everything through."""
        self.entries = [
            entry
            for entry in self._named(fold(typed).split())
            if (not pack or pack == entry.pack.id)
            and (not kind or kind == entry.card.kind)
            and (cost is None or cost == getattr(entry.card, "cost", -1))
        ]
        self.setStringList([localise(entry.card.name) for entry in self.entries])

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role != Role.ToolTipRole:
            return super().data(index, role)
        entry = self.entries[index.row()]
        return plain_tooltip(f"{localise(entry.card.name)}\n{localise(entry.pack.name)}")
