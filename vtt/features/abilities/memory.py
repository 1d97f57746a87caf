"""What someone in play remembers of abilities."""

from collections.abc import Iterable

from msgspec import Struct

from vtt.platform.i18n import Text, spellings


class NamedCondition(Struct, frozen=True, omit_defaults=True):
    name: Text
    # Zero has no count.
    rounds: int = 0
    # What it changes, as in an effect. Without a `kind` it is only a name.
    kind: str = ""
    amount: int = 0
    tag: str = ""
    on: str = ""
    # Without a count, it outlasts the fight.
    lasting: bool = False
    secret: bool = False


class Opening(Struct, frozen=True):
    """An optional ability whose moment has come. It lapses when a second turn begins."""

    key: str
    attacker: str = ""
    victim: str = ""
    stale: bool = False


class Memory(Struct, frozen=True, omit_defaults=True):
    conditions: tuple[NamedCondition, ...] = ()
    # The keys of the abilities that players have seen.
    shown: tuple[str, ...] = ()
    spent_in_round: tuple[str, ...] = ()
    spent_in_fight: tuple[str, ...] = ()
    struck_in_round: tuple[str, ...] = ()
    struck_since_turn: tuple[str, ...] = ()
    # How it stood when last looked at, so that falling or being left alone fires once, whatever the cause.
    stood: tuple[str, ...] = ()
    openings: tuple[Opening, ...] = ()
    attacks_made: int = 0

    def bears(self, name: Text) -> bool:
        return any(spellings(name) & spellings(one.name) for one in self.conditions)


def adding(known: tuple[str, ...], more: Iterable[str]) -> tuple[str, ...]:
    for one in more:
        if one not in known:
            known += (one,)
    return known
