"""The commands that mean the same in every game. Their cards are the game's own, and its rules check them."""

from typing import Any, Literal

from vtt.engine.commands import Command
from vtt.engine.prepared import Preparation

Result = Literal["victory", "defeat", "retreat"]


class AddHero(Command, frozen=True):
    card: Any


class AddCreatures(Command, frozen=True):
    card: Any
    count: int = 1
    reveal: bool = False


class Reveal(Command, frozen=True):
    creatures: tuple[str, ...]


class Hide(Command, frozen=True):
    creature: str


class SetAbsent(Command, frozen=True):
    hero: str
    absent: bool


class Remove(Command, frozen=True):
    actor: str


class MoveInOrder(Command, frozen=True):
    actor: str
    position: int


class DelayTurn(Command, frozen=True):
    pass


class ActAgain(Command, frozen=True):
    """One more turn in this round."""

    actor: str


class StartEncounter(Command, frozen=True):
    encounter: Any


class SaveEncounter(Preparation, frozen=True):
    """It replaces the one with its id. Without an id it is a new one."""

    encounter: Any


class DeleteEncounter(Preparation, frozen=True):
    id: str


class EndFight(Command, frozen=True):
    result: Result


class StartSession(Command, frozen=True):
    pass
