"""The cards and sheets of the game, as packs and campaigns store them."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import Meta

from vtt.engine.card_fields import Part
from vtt.engine.cards import BadField, Card
from vtt.features.abilities.bearers import Repertoire
from vtt.features.abilities.checking import HoldsAbilities, check_abilities
from vtt.features.abilities.model import BaseAbility, BaseEffect, SharedKind, Tags
from vtt.features.maps.footprint import Footprint, Form
from vtt.features.solo.difficulty import Label
from vtt.features.solo.tactics import Tactic
from vtt.platform.i18n import Text, _, localise

USUAL_ROUNDS, MOST_ROUNDS, LARGEST = 3, 99, 9999
# In metres, of a melee attack that gives no range.
MELEE_RANGE = 2

Amount = Annotated[int, Meta(ge=0, le=LARGEST)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST)]
Shift = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Rounds = Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]
# In metres, on a map. Zero is the usual one: `MELEE_RANGE` in melee, and otherwise no limit.
Range = Annotated[int, Meta(ge=0, le=999)]

Statistic = Literal["strength", "dexterity", "tenacity", "will", "intellect", "charisma"]
WeaponKind = Literal["melee", "ranged", "magic"]
AttackKind = Literal[WeaponKind, "mental"]
# How an attack is rolled: the melee kind has two ways.
Style = Literal["brawl", AttackKind]
Slot = Literal["movement", "main", "defence", "extra", "free"]
Denial = Literal[
    "movement",
    "main",
    "defence",
    "extra",
    AttackKind,
    "talents",
    "items",
    "dodge",
    "parry",
    "dispel",
    "acumen",
]
InstantKind = Literal["normal_damage", "damage", "heal", "cleanse", "wake", "revive", "push", "pull"]
LastingKind = Literal["modifier", "boost", "shield", "lasting_damage", "regeneration", "status", "note"]
EffectKind = Literal[InstantKind, LastingKind]
Reach = Literal["one", "self", "several", "area"]


class Effect(Part, frozen=True):
    kind: EffectKind
    amount: Shift = 0
    # Zero is the usual three, or the status's own duration.
    rounds: Rounds = 0
    # What a modifier changes: a statistic, a skill, or one of `skills.GROUPS`.
    on: str = "rolls"
    status: Text = ""
    text: Text = ""
    material: bool = False
    private: bool = False

    @property
    def lasts(self) -> bool:
        return self.kind in get_args(LastingKind)

    @property
    def shoves(self) -> bool:
        return self.kind in ("push", "pull")


class AbilityEffect(BaseEffect, frozen=True):
    STEADY: ClassVar[tuple[str, ...]] = ("modifier", "boost", "armour")
    PASSIVE: ClassVar[tuple[str, ...]] = ("armour", "warn", "taunted", "controlled")

    kind: Literal[
        SharedKind,
        "damage",
        "heal",
        "lose_turn",
        "modifier",
        "boost",
        "armour",
        "shield",
        "lasting_damage",
        "regeneration",
        "status",
        "cleanse",
        "ambush",
        "warn",
        "taunted",
        "controlled",
    ]
    card: "str | CreatureCard | NpcCard" = ""
    status: Text = ""

    def check(self) -> None:
        if self.kind == "status" and not localise(self.status).strip():
            raise BadField("status", _("it is missing"))
        if self.kind in ("shield", "lasting_damage", "regeneration", "ambush") and self.amount < 1:
            raise BadField("amount", _("it must be at least {limit}").format(limit=1))

    def as_effect(self) -> Effect:
        """For the kinds that talents have too."""
        kind: Any = self.kind
        return Effect(kind, self.amount, self.rounds, self.on or "rolls", self.status)


class Ability(BaseAbility, frozen=True, kw_only=True):
    # A d20 hits once or not at all.
    hits: Annotated[int, Meta(ge=0, le=0)] = 0
    effects: tuple[AbilityEffect, ...] = ()


class AbleCard(HoldsAbilities, frozen=True, kw_only=True):
    abilities: tuple[Ability, ...] = ()


class StatusCard(AbleCard, frozen=True, kw_only=True, tag="status"):
    positive: bool = False
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = USUAL_ROUNDS
    denies: tuple[Denial, ...] = ()
    effects: tuple[Effect, ...] = ()
    ends_on: Literal["time", "damage", "standing_up"] = "time"


class EffectCard(Card, frozen=True, kw_only=True):
    effects: tuple[Effect, ...] = ()
    # A number to resist, in place of an attack roll.
    cd: Amount = 0
    # Skills or statistics that answer it, in place of the usual defences.
    defences: tuple[str, ...] = ()
    # How long its area lasts. Zero is a burst for a talent or an item, and no limit for a hazard.
    rounds: Rounds = 0
    private: bool = False
    tags: Tags = ()
    # Of its area, on a map. With none, the master says who is inside.
    shape: Literal["", Form] = ""
    size: Annotated[int, Meta(ge=1, le=999)] = 3

    @property
    def footprint(self) -> Footprint | None:
        return Footprint(self.shape, self.size) if self.shape else None


class HazardCard(EffectCard, frozen=True, kw_only=True, tag="hazard"):
    pass


class Power(EffectCard, frozen=True, kw_only=True):
    """What a character can use. Empty fields are filled in by `moves`."""

    attack: Literal["", Style] = ""
    skill: str = ""
    bonus: Shift = 0
    target: Reach = "one"
    slot: Literal["", "main", "extra", "free"] = ""
    # A rite that takes hours moves the calendar, and has no place in a fight.
    hours: Rounds = 0
    range: Range = 0
    abilities: tuple[Ability, ...] = ()

    def check(self) -> None:
        if self.shape and self.target != "area":
            raise BadField("shape", _("only a card whose target is an area has one"))
        check_abilities(self)

    @property
    def passive(self) -> bool:
        """It works by itself, and using it would do nothing."""
        played = self.effects or self.attack or self.cd or any(one.when == "used" for one in self.abilities)
        return bool(self.abilities) and not played

    @property
    def lasts(self) -> bool:
        return self.target == "area" and self.rounds > 0


class TalentCard(Power, frozen=True, kw_only=True, tag="talent"):
    cooldown: Rounds = 0


class ItemCard(Power, frozen=True, kw_only=True, tag="item"):
    potion: bool = False
    single_use: bool = True


class Skill(Part, frozen=True):
    name: str
    rank: Amount = 1
    statistic: Literal["", Statistic] = ""


class Weapon(Part, frozen=True):
    name: Text
    kind: WeaponKind = "melee"
    damage: Amount = 3
    wielded: bool = True
    # For a ranged weapon, which is otherwise used alone (NQ-36).
    one_handed: bool = False
    tags: Tags = ()
    range: Range = 0


class Stack(Part, frozen=True):
    card: ItemCard
    count: Positive = 1


class Character(AbleCard, frozen=True, kw_only=True):
    special_rules: Text = ""
    hit_points: Positive = 30
    movement: Amount = 10
    party: str = ""
    talents: tuple[TalentCard, ...] = ()

    def powers(self) -> tuple[Power, ...]:
        return self.talents

    @cached_property
    def repertoire(self) -> Repertoire:
        return Repertoire((self, *self.powers()))

    @cached_property
    def talents_by_id(self) -> dict[str, TalentCard]:
        """One with no id goes by its name, and the second of a name is told from the first."""
        found: dict[str, TalentCard] = {}
        for talent in self.talents:
            key = talent.id or localise(talent.name, "en")
            while key in found:
                key += "+"
            found[key] = talent
        return found


class CreatureCard(Character, frozen=True, kw_only=True, tag="creature"):
    """A mob: it has numbers to beat, and never rolls (NQ-5)."""

    attack_cd: Amount = 19
    defence_cd: Amount = 19
    damage: Amount = 6
    attack: Text = ""
    attack_kind: AttackKind = "melee"
    range: Range = 0
    # Those of its attack, besides the kind.
    tags: Tags = ()
    initiative: Shift = 16
    tactic: Tactic = "weakest"


class Sheet(Character, frozen=True, kw_only=True):
    level: Positive = 1
    strength: Amount = 6
    dexterity: Amount = 6
    tenacity: Amount = 6
    will: Amount = 6
    intellect: Amount = 6
    charisma: Amount = 6
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    items: tuple[Stack, ...] = ()
    # What a chat calls them, if not by their name.
    nicknames: tuple[str, ...] = ()

    def powers(self) -> tuple[Power, ...]:
        return (*self.talents, *(stack.card for stack in self.items))

    def score(self, statistic: Statistic) -> int:
        return int(getattr(self, statistic))


class HeroCard(Sheet, frozen=True, kw_only=True, tag="hero"):
    short_name: Text = ""
    player: str = ""


class NpcCard(Sheet, frozen=True, kw_only=True, tag="npc"):
    tactic: Tactic = "weakest"


Foe = CreatureCard | NpcCard
ActorCard = HeroCard | CreatureCard | NpcCard


class Placement(Part, frozen=True):
    card: Foe
    count: Annotated[int, Meta(ge=1, le=30)] = 1
    hidden: bool = False


class Encounter(HoldsAbilities, frozen=True, kw_only=True, tag="encounter"):
    foes: tuple[Placement, ...] = ()
    hazards: tuple[HazardCard, ...] = ()
    difficulty: Label = ""
