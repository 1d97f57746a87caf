"""The parts of a case as a pack writes them. The dealer adds the numbers. See docs/cases.md."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from vtt.engine.card_fields import Part
from vtt.platform.i18n import Text

Level = Literal["easy", "fair", "hard"]
# Stands for the antagonist's own, where a scene names whom to fight.
MINIONS = "minions"


class Result(Part, frozen=True):
    text: Text
    # Words of the game's `Scale`, and ids of items.
    gives: tuple[str, ...] = ()
    thread: Text = ""
    person: Text = ""


class Approach(Part, frozen=True):
    text: Text
    level: Level = "fair"
    then: Result | None = None
    check: str = ""
    success: Result | None = None
    failure: Result | None = None
    fight: str = ""
    victory: Result | None = None

    @property
    def outcomes(self) -> tuple[str, ...]:
        return ("victory",) if self.fight else ("success", "failure") if self.check else ("then",)

    def results(self) -> Iterator[tuple[str, Result]]:
        named = ((name, getattr(self, name)) for name in ("then", "success", "failure", "victory"))
        return ((name, result) for name, result in named if result)


class Hook(Part, frozen=True, kw_only=True):
    id: str
    name: Text
    client: Text
    feminine: bool = False
    about: Text
    picture: str = ""
    text: Text
    choices: tuple[Approach, ...]
    rescue: Text
    saved: Text
    lost: Text


class Move(Part, frozen=True):
    """A step of a scheme."""

    name: Text
    text: Text
    effect: Literal["", "tougher", "fiercer", "guarded", "watchful", "closes", "ambush", "dread"] = ""


class Discovery(Part, frozen=True):
    line: Text
    text: Text
    effect: Literal["", "frail", "slow", "open", "alone"] = ""


class Lair(Part, frozen=True):
    name: Text
    text: Text
    picture: str = ""


class Villain(Part, frozen=True, kw_only=True):
    id: str
    name: Text
    feminine: bool = False
    creature: str
    minions: str
    minion: Text
    sign: Text
    intro: Text
    returns: Text
    lair: Lair
    steps: tuple[Move, ...]
    secrets: tuple[Discovery, ...]
    undoing: Approach
    beaten: Text
    escapes: Text
    triumphs: Text
    scar: Text


class Locale(Part, frozen=True):
    id: str
    name: Text
    text: Text
    picture: str = ""


class Incident(Part, frozen=True):
    id: str
    name: Text
    text: Text
    choices: tuple[Approach, ...]
    # Empty if it can happen anywhere.
    place: str = ""
    picture: str = ""
    portrait: str = ""


AnyPart = Hook | Villain | Locale | Incident
# By the name of their table in a pack.
PART_TYPES: dict[str, type[AnyPart]] = {
    "hook": Hook,
    "antagonist": Villain,
    "place": Locale,
    "case_scene": Incident,
}


class Parts(Struct, frozen=True):
    hooks: tuple[Hook, ...] = ()
    antagonists: tuple[Villain, ...] = ()
    places: tuple[Locale, ...] = ()
    scenes: tuple[Incident, ...] = ()
