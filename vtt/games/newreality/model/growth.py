"""Experience, levels and money. The rulebook has none of this: the packs give the numbers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from vtt.engine.card_fields import Part
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.abilities.model import Tags
from vtt.features.rewards.catalogue import Level
from vtt.features.rewards.model import DEAREST, Price
from vtt.games.newreality.model.cards import Amount, Positive, TalentCard, Weapon, WeaponKind


class Earnings(Struct, frozen=True, array_like=True):
    """What a hero has yet to spend."""

    experience: int = 0
    points: int = 0
    coins: int = 0


class WeaponCard(Card, frozen=True, kw_only=True, tag="weapon"):
    """A weapon while it is in a shop."""

    attack: WeaponKind = "melee"
    damage: Amount = 3
    one_handed: bool = False
    tags: Tags = ()

    @classmethod
    def of(cls, weapon: Weapon) -> "WeaponCard":
        return cls(
            name=weapon.name,
            attack=weapon.kind,
            damage=weapon.damage,
            one_handed=weapon.one_handed,
            tags=weapon.tags,
        )

    def weapon(self) -> Weapon:
        return Weapon(self.name, self.attack, self.damage, one_handed=self.one_handed, tags=self.tags)


class Advancement(Part, frozen=True, kw_only=True):
    """What a level costs and brings. It also serves for the later ones, up to the next that has a row."""

    id: str
    level: Level
    experience: Annotated[int, Meta(ge=1, le=DEAREST)]
    points: Amount = 0
    hit_points: Amount = 0


class Training(Part, frozen=True, kw_only=True):
    """The price in points of raising a number by `amount`, as far as `up_to`."""

    id: str
    raises: Literal["statistic", "skill", "hit_points"]
    up_to: Positive
    price: Price
    amount: Positive = 1


class LevelUp(Command, frozen=True):
    hero: str
    advancement: Advancement


class Train(Command, frozen=True):
    """`name` is the statistic's or the skill's."""

    hero: str
    training: Training
    name: str = ""


class LearnTalent(Command, frozen=True):
    hero: str
    card: TalentCard
    price: Price
    level: Level = 1


class Award(Command, frozen=True):
    """The master's. Without a hero, to each of those at the table."""

    hero: str
    experience: Price = 0
    coins: Price = 0
