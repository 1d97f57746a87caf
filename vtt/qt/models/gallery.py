"""Every card of a game, filtered."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject

from vtt.packs.packs import Entry
from vtt.platform.i18n import fold, localise, spellings
from vtt.qt.models.rows import ROOT, Index, Role, plain_tooltip


class GalleryModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._all: list[tuple[Entry, str]] = []
        self.entries: list[Entry] = []

    def hold(self, entries: Sequence[Entry]) -> None:
        self._all = [(entry, "\n".join(spellings(entry.card.name))) for entry in entries]

    def holds(self, ids: set[str]) -> bool:
        return any(entry.card.id in ids for entry, _names in self._all)

    def narrow(self, typed: str, pack: str, kind: str, cost: int | None) -> None:
        """Every word must be in the name, in any language. An empty filter lets everything through."""
        words = fold(typed).split()
        self.beginResetModel()
        self.entries = [
            entry
            for entry, names in self._all
            if pack in ("", entry.pack.id)
            and kind in ("", entry.card.kind)
            and cost in (None, getattr(entry.card, "cost", -1))
            and all(word in names for word in words)
        ]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        entry = self.entries[index.row()]
        name = localise(entry.card.name)
        return name if role == Role.DisplayRole else plain_tooltip(f"{name}\n{localise(entry.pack.name)}")
