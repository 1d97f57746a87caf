"""The cards and sheets of the game, as packs and campaigns store them."""

from functools import cached_property
from operator import attrgetter
from typing import Annotated, Literal, get_args

from msgspec import Meta

from vtt.display import SUITS, PlayingCard, Suit
from vtt.engine.card_fields import Part
from vtt.engine.prepared import PreparedKind
from vtt.features.abilities.bearers import Repertoire
from vtt.features.abilities.checking import HoldsAbilities
from vtt.features.abilities.model import BaseAbility, BaseEffect, SharedKind, Tags
from vtt.features.solo.difficulty import Label
from vtt.features.solo.tactics import Tactic
from vtt.platform.i18n import Text

MOST_CARDS = 12

Amount = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Score = Annotated[int, Meta(ge=0, le=99)]
Shift = Annotated[int, Meta(ge=-99, le=99)]
CardCount = Annotated[int, Meta(ge=0, le=MOST_CARDS)]

TimedKind = Literal["bonus", "cards", "athletics", "armour"]
TIMED_KINDS = get_args(TimedKind)
EffectKind = Literal["damage", "heal", "nerve", "lose_turn", "chips", TimedKind]
Target = Literal["hero", "foe", "heroes", "foes", "everyone", "pot", "self"]


class Effect(Part, frozen=True):
    kind: EffectKind
    amount: Shift = 1
    rounds: Annotated[int, Meta(ge=1, le=99)] = 1


class AbilityEffect(BaseEffect, frozen=True):
    STEADY = TIMED_KINDS
    PASSIVE = ("warn",)

    kind: Literal[EffectKind, SharedKind, "horror", "warn"]
    amount: Shift = 1
    card: "str | CreatureCard | AllyCard" = ""


class Ability(BaseAbility, frozen=True, kw_only=True):
    effects: tuple[AbilityEffect, ...] = ()


class AbleCard(HoldsAbilities, frozen=True, kw_only=True):
    abilities: tuple[Ability, ...] = ()


class Skill(Part, frozen=True):
    name: str
    suit: Suit = "diamonds"
    rank: Shift = 0


class Weapon(Part, frozen=True):
    name: Text
    skill: str = "melee"
    damage: Amount = 2
    tags: Tags = ()


class EffectCard(AbleCard, frozen=True, kw_only=True):
    target: Target = "self"
    effects: tuple[Effect, ...] = ()
    # It rescues the dying, whom no other card's healing reaches (AQ-26).
    first_aid: bool = False

    @property
    def acts(self) -> bool:
        """Rather than only tell a story."""
        return bool(self.effects or self.abilities) or self.first_aid

    def has(self, *kinds: EffectKind) -> bool:
        """Among what playing it does."""
        if any(effect.kind in kinds for effect in self.effects):
            return True
        return any(one.when == "used" and one.has(*kinds) for one in self.abilities)


class ItemCard(EffectCard, frozen=True, kw_only=True, tag="item"):
    cost: Amount = 1
    stake: Amount = 0
    single_use: bool = False
    # `main` takes the turn and `free` is quick, whatever its effects.
    slot: Literal["", "main", "free"] = ""
    tags: Tags = ()

    @property
    def takes_turn(self) -> bool:
        """AQ-24"""
        return self.slot == "main" if self.slot else self.first_aid or self.has("damage", "heal", "lose_turn")


class SpellCard(EffectCard, frozen=True, kw_only=True, tag="spell"):
    cost: Amount = 1
    sacrifice: Amount = 0
    nerve_cost: Score = 0
    tags: Tags = ()
    # It takes hours, so no fight has time for it.
    rite: bool = False


Treasure = ItemCard | SpellCard


class Omen(EffectCard, frozen=True, kw_only=True):
    """What is printed on a playing card: its Event or its Malus Verbis."""

    card: Annotated[str, Meta(pattern=r"^([2-9JQKA]|10)[HDCS]$")]
    text: Text = ""


class EventCard(Omen, frozen=True, kw_only=True, tag="event"):
    target: Target = "hero"


class MalusCard(Omen, frozen=True, kw_only=True, tag="malus"):
    pass


EVENT_TABLE, MALUS_TABLE = (
    PreparedKind(field, attrgetter("card")) for field in ("event_table", "malus_table")
)


def card_code(card: PlayingCard) -> str:
    """`10H` for the ten of hearts: how an omen names its card."""
    return card.rank_sign + (card.suit or " ")[0].upper()


class Character(AbleCard, frozen=True, kw_only=True):
    armour: Score = 0
    athletics: Score = 8
    hearts: CardCount = 2
    diamonds: CardCount = 2
    clubs: CardCount = 2
    spades: CardCount = 2

    @cached_property
    def nerve(self) -> int:
        return self.hearts + self.clubs

    @cached_property
    def repertoire(self) -> Repertoire:
        return Repertoire((self, *self.belongings()))

    def belongings(self) -> tuple[AbleCard, ...]:
        return ()

    def level(self, suit: Suit) -> int:
        return (self.hearts, self.diamonds, self.clubs, self.spades)[SUITS.index(suit)]


class CreatureCard(Character, frozen=True, kw_only=True, tag="creature"):
    special_rules: Text = ""
    cost: Amount = 1
    hit_points: Positive = 6
    horror_cards: CardCount = 0
    horror_modifier: Shift = 0
    horror_damage: Score = 0
    attack: Text = ""
    attack_cards: CardCount = 2
    attack_bonus: Shift = 0
    damage: Amount = 2
    tags: Tags = ()
    tactic: Tactic = "weakest"


class AllyCard(CreatureCard, frozen=True, kw_only=True, tag="ally"):
    """Its cost is what a player posts to call it."""

    first_aid: bool = False


class HeroCard(Character, frozen=True, kw_only=True, tag="hero"):
    hit_points: Positive = 10
    short_name: Text = ""
    player: str = ""
    mythos: Score = 8
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    items: tuple[ItemCard, ...] = ()
    spells: tuple[SpellCard, ...] = ()
    # Found, but not yet paid for with their sacrifice.
    unlearned_spells: tuple[SpellCard, ...] = ()
    words: tuple[Text, ...] = ()
    malus: tuple[MalusCard, ...] = ()
    physical_deck: bool = False

    def belongings(self) -> tuple[AbleCard, ...]:
        return (*self.items, *self.spells, *self.malus)


class Placement(Part, frozen=True):
    card: CreatureCard
    count: Annotated[int, Meta(ge=1, le=30)] = 1
    hidden: bool = False


class Encounter(HoldsAbilities, frozen=True, kw_only=True, tag="encounter"):
    foes: tuple[Placement, ...] = ()
    loot: tuple[Treasure, ...] = ()
    difficulty: Label = ""
