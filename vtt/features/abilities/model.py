"""An ability as packs and campaigns store it. A game subclasses both structs to add its own effects."""

import zlib
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from vtt.engine.card_fields import Part
from vtt.platform.i18n import Text

MOST_ROUNDS, LARGEST = 99, 9999

When = Literal[
    "always",
    "revealed",
    "round_start",
    "turn_start",
    "hits",
    "struck",
    "half",
    "falls",
    "friend_struck",
    "alone",
    "action",
    "weakness",
    "used",
]
# Sides are those of whoever bears the ability.
Target = Literal["self", "victim", "attacker", "friend", "friends", "enemies", "everyone"]
Once = Literal["", "round", "fight"]
# What holds for as long as its ability does. Under a trigger it is put on the target for some rounds.
PassiveKind = Literal["immune", "vulnerable", "ignore_armour", "attacks"]
SharedKind = Literal[PassiveKind, "take_blow", "summon", "flee", "condition"]
PASSIVE_KINDS: tuple[str, ...] = get_args(PassiveKind)

Rounds = Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]
Shift = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Tags = tuple[str, ...]

T = TypeVar("T", bound=Struct)


class BaseEffect(Part, frozen=True, omit_defaults=True):
    # The game's own kinds that can hold `always`, and those of them that can do nothing else.
    STEADY: ClassVar[tuple[str, ...]] = ()
    PASSIVE: ClassVar[tuple[str, ...]] = ()

    kind: str
    amount: Shift = 1
    # Zero is the rest of the fight for a shared kind, and the usual time for one of the game's own.
    rounds: Rounds = 0
    # What it guards against, or what its damage is made of.
    tag: str = ""
    # Who is summoned: an id or a name in a pack's file, and the card itself once the pack is read.
    card: Any = ""
    # A named condition, and the steady kind that it changes by `amount`, if any.
    name: Text = ""
    change: str = ""
    # What a game's modifier applies to.
    on: str = ""

    @property
    def passive(self) -> bool:
        return self.kind in PASSIVE_KINDS or self.kind in self.PASSIVE

    def check(self) -> None:
        """Raises `BadField` for what a game's own kind lacks."""

    def plain(self, effect_type: type[T]) -> T:
        """As the effect that the game's items have. What is left unsaid takes that type's default."""
        given = {name: getattr(self, name) for name in effect_type.__struct_fields__}
        return effect_type(**{name: value for name, value in given.items() if value or name == "amount"})


class BaseAbility(Part, frozen=True, kw_only=True, omit_defaults=True):
    id: str = ""
    name: Text = ""
    when: When = "always"
    hits: Annotated[int, Meta(ge=0, le=16)] = 0
    # The blow must have this tag.
    tag: str = ""
    # It has not been struck by this tag in this round, and does not bear this named condition.
    unless: str = ""
    unless_condition: Text = ""
    half: bool = False
    once: Once = ""
    # It is offered when its moment comes, instead of firing.
    optional: bool = False
    # What a hero must reach to use a weakness. Zero needs no check.
    check: Annotated[int, Meta(ge=0, le=LARGEST)] = 0
    skill: str = ""
    target: Target = "self"
    effects: tuple[BaseEffect, ...] = ()
    # The back's words, in place of those written from the data.
    text: Text = ""

    @property
    def key(self) -> str:
        """The same wherever it stands in its card's list."""
        return self.id or f"{zlib.crc32(msgspec.json.encode(self, order='sorted')):08x}"

    def has(self, *kinds: str) -> bool:
        return any(effect.kind in kinds for effect in self.effects)


_ANYONE: tuple[Target, ...] = ("friends", "enemies", "everyone")
_IN_A_BLOW: dict[When, tuple[Target, ...]] = {
    "hits": ("victim",),
    "struck": ("attacker",),
    "half": ("attacker",),
    "falls": ("attacker",),
    "friend_struck": ("victim", "attacker"),
    "action": ("victim", "friend"),
    "weakness": ("attacker",),
    "used": ("victim",),
}
BLOWS: tuple[When, ...] = ("hits", "struck", "friend_struck")
# These are no trigger, or already someone's choice.
NEVER_OPTIONAL: tuple[When, ...] = ("always", "action", "weakness", "used", "falls")


def targets_for(when: When) -> tuple[Target, ...]:
    return ("self",) if when == "always" else ("self", *_IN_A_BLOW.get(when, ()), *_ANYONE)


def suits(effect: BaseEffect, when: When) -> bool:
    if when == "always":
        return effect.passive or effect.kind in effect.STEADY
    return effect.kind != "take_blow" or when == "friend_struck"
