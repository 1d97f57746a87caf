"""What a game tells the shared wording and the shared editor about its abilities."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec import Struct

from vtt.engine.cards import Card
from vtt.features.abilities.model import BaseAbility, BaseEffect
from vtt.platform.i18n import N_


class Kind(Struct, frozen=True):
    """A kind of effect. Its texts are untranslated."""

    # In the editor's list, as what the target does: "regains Hit Points".
    label: str
    # The fields of the effect that it reads.
    inputs: tuple[str, ...] = ()
    # The editor's first amount, and whether one below zero makes sense.
    amount: int = 1
    signed: bool = False
    # On the back, after its subject. `{change}` is the game's words for the effect.
    phrase: str = N_("gets {change}")


SHARED_KINDS = {
    "damage": Kind(N_("takes damage"), ("amount", "tag")),
    "heal": Kind(N_("regains Hit Points"), ("amount",)),
    "lose_turn": Kind(N_("loses turns"), ("amount",)),
    "immune": Kind(N_("is immune to"), ("tag", "rounds")),
    "vulnerable": Kind(N_("takes double damage from"), ("tag", "rounds")),
    "ignore_armour": Kind(N_("has no protection from"), ("tag", "rounds")),
    "attacks": Kind(N_("makes more attacks"), ("amount", "rounds")),
    "condition": Kind(N_("gains a condition"), ("name", "rounds", "change"), -1, signed=True),
    "summon": Kind(N_("summons"), ("amount", "card")),
    "take_blow": Kind(N_("takes the blow instead")),
    "flee": Kind(N_("flees")),
    "horror": Kind(N_("faces its Horror")),
}


@cache
def _kinds_of(effect: type[BaseEffect]) -> tuple[str, ...]:
    """Reading annotations is slow, and every sentence on every back asks."""
    return get_args(get_type_hints(effect)["kind"])


class Vocabulary(Struct, frozen=True, kw_only=True):
    ability: type[BaseAbility]
    effect: type[BaseEffect]
    # Those of the effect's kinds that `SHARED_KINDS` lacks.
    own_kinds: Mapping[str, Kind]
    # One of them in a few words, without its duration: "−1 to draws".
    change: Callable[[Any], str]
    summonable: tuple[type[Card], ...]
    # Translated names by key: the skills of a weakness's check, and what a modifier can be `on`.
    skills: Callable[[], Mapping[str, str]]
    subjects: Callable[[], Mapping[str, str]] = dict

    # What the ready abilities are made of. `hits` is a strong hit, or zero where hits are not counted.
    heal: int
    damage: int
    check: int
    hits: int
    # What being grabbed does, a steady help, and a steady hindrance.
    hold: BaseEffect
    stronger: BaseEffect
    weaker: BaseEffect
    # The game's own ready abilities, each with a name.
    ready: Callable[[], Sequence[BaseAbility]] = tuple

    def kinds(self) -> dict[str, Kind]:
        allowed = _kinds_of(self.effect)
        return {name: kind for name, kind in {**SHARED_KINDS, **self.own_kinds}.items() if name in allowed}
