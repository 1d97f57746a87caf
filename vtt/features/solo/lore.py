"""What a solo player has learnt of a back that is not yet theirs, line by line, for that kind of creature."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.features.abilities.memory import adding
from vtt.features.abilities.model import BaseAbility
from vtt.platform.i18n import Text

# The lines of a back, besides one for each ability. Every creature has four blocks of numbers.
DESCRIPTION, PROSE, TACTIC = "description", "rules", "tactic"
BLOCKS = tuple(f"block:{place}" for place in range(4))
# It has the Hit Points, and the number that an attack must reach.
DEFENCE = BLOCKS[0]


class Span(Struct, frozen=True, array_like=True):
    """Where a number lies, as far as blows have shown. None is no limit."""

    low: int | None = None
    high: int | None = None

    def narrowed(self, news: "Span") -> "Span":
        """News that contradicts it stands alone: the creature has changed."""
        low = max((one for one in (self.low, news.low) if one is not None), default=None)
        high = min((one for one in (self.high, news.high) if one is not None), default=None)
        return news if low is not None and high is not None and low > high else Span(low, high)

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            said = f"≤{self.high}" if self.low is None else f"≥{self.low}"
        else:
            said = str(self.low) if self.low == self.high else f"{self.low}…{self.high}"
        return said.replace("-", "\N{MINUS SIGN}")


class Lore(Struct, frozen=True, omit_defaults=True):
    id: str
    name: Text
    # Lines that can be read whole.
    learnt: tuple[str, ...] = ()
    # Abilities that are known by their names only.
    seen: tuple[str, ...] = ()
    # The talents that it has used.
    moves: tuple[Text, ...] = ()
    spans: dict[str, Span] = {}

    def is_of(self, card: Card) -> bool:
        return (self.id, self.name) == (card.id, card.name)


def line_of(ability: BaseAbility) -> str:
    return f"ability:{ability.key}"


def weaknesses_of(card: Any) -> tuple[str, ...]:
    return tuple(line_of(one) for one in card.abilities if one.when == "weakness")


def lines_of(card: Any) -> tuple[str, ...]:
    """All that a creature's back has."""
    told = (line for line, text in ((DESCRIPTION, card.description), (PROSE, card.special_rules)) if text)
    return (*told, TACTIC, *map(line_of, card.abilities), *BLOCKS)


def rewrite(state: Any, card: Card, **changes: Any) -> None:
    before: Lore = state.solo.lore_of(card)
    if (after := replace(before, **changes)) != before:
        others = (one for one in state.solo.lore if not one.is_of(card))
        state.solo = replace(state.solo, lore=(*others, after))


def learn(state: Any, card: Card, lines: Iterable[str]) -> None:
    """For a rule, on its own copy of the state. The creature need not have been met."""
    rewrite(state, card, learnt=adding(state.solo.lore_of(card).learnt, lines))
