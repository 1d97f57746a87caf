"""Undo and redo for the user's packs, kept for as long as the program runs."""

from collections.abc import Callable
from typing import NamedTuple, Protocol


class Reversible(Protocol):
    @property
    def ids(self) -> tuple[str, ...]:
        """Of the cards concerned."""

    @property
    def undo(self) -> Callable[[], object]: ...

    @property
    def redo(self) -> Callable[[], object]: ...


class Step(NamedTuple):
    name: str
    change: Reversible


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def record(self, name: str, change: Reversible) -> None:
        self.done.append(Step(name, change))
        self.undone.clear()

    def undo(self) -> Step:
        self.done[-1].change.undo()
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self.undone[-1].change.redo()
        self.done.append(self.undone.pop())
        return self.done[-1]

    def undo_name(self) -> str | None:
        return self.done[-1].name if self.done else None

    def redo_name(self) -> str | None:
        return self.undone[-1].name if self.undone else None
