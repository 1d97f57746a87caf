"""Undo and redo for the user's packs, kept for as long as the program runs."""

from typing import NamedTuple, Protocol


class Reversible(Protocol):
    # Of the cards concerned.
    ids: tuple[str, ...]

    def undo(self) -> None: ...
    def redo(self) -> None: ...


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
