"""Undo and redo for the user's packs, kept for as long as the program runs."""

from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    name: str
    # Of the scenes or cards concerned.
    ids: tuple[str, ...]
    undo: Callable[[], object]
    redo: Callable[[], object]


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def record(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()

    def undo(self) -> Step:
        self.done[-1].undo()
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self.undone[-1].redo()
        self.done.append(self.undone.pop())
        return self.done[-1]

    def step_name(self, *, redo: bool) -> str | None:
        steps = self.undone if redo else self.done
        return steps[-1].name if steps else None
