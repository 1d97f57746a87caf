"""What can be asked of the rules. Actors go by id, and cards travel whole."""

import datetime
from typing import Literal

from vtt.display import PlayingCard, Suit
from vtt.engine.commands import Command as Command
from vtt.engine.commands import Intent
from vtt.engine.prepared import Preparation
from vtt.games.angoli.model.cards import (
    AllyCard,
    CreatureCard,
    EventCard,
    HeroCard,
    MalusCard,
    SpellCard,
    Treasure,
)
from vtt.games.angoli.model.state import Care, Forced, HouseRules, Prices

Number = Literal["hit_points", "nerve", "tokens"]
Growth = Literal[Suit, "skill", "hit_points", "athletics", "mythos"]


# Draws


class Advance(Command, frozen=True):
    """The next thing: applies the open draw and deals what is due."""


class ApplyDraw(Command, frozen=True):
    ignore_effects: bool = False
    # For the winning blow, so that it and the victory are one gesture and one undo.
    then_win: bool = False


class DrawCard(Command, frozen=True):
    # For an attack whose first card this is, in place of the usual one.
    target: str = ""


class DealAt(Command, frozen=True):
    target: str


class Aim(Intent, frozen=True):
    target: str


class Shuffle(Command, frozen=True):
    pass


class EnterCards(Command, frozen=True):
    cards: tuple[PlayingCard, ...]


class EnterResult(Command, frozen=True):
    hits: int | None = None
    damage: int | None = None


class AdjustDraw(Command, frozen=True):
    """What is left at None stays as it is."""

    modifier: int | None = None
    extra_cards: int | None = None
    forced: Forced | None = None
    secret: bool | None = None


class ChooseWeapon(Command, frozen=True):
    hero: str
    index: int


class CancelDraw(Command, frozen=True):
    pass


class StartCheck(Command, frozen=True):
    actor: str
    suit: Suit
    skill: str = ""
    difficulty: int = 8
    secret: bool = False


class DrawMalus(Command, frozen=True):
    hero: str


class TellMalus(Command, frozen=True):
    """One that was drawn in secret, by its card's code."""

    hero: str
    card: str


class BuyEvent(Command, frozen=True):
    secret: bool = False


class BuyCard(Command, frozen=True):
    pass


class ReplaceCard(Command, frozen=True):
    payer: str
    index: int


# Turns and fights


class PassTurn(Command, frozen=True):
    pass


class ChangeSide(Command, frozen=True):
    actor: str


class Flee(Command, frozen=True):
    creature: str


class StartFight(Command, frozen=True):
    """Reveals every creature if none is on show yet."""


# Who is at the table


class EditCreature(Command, frozen=True):
    creature: str
    card: CreatureCard | AllyCard


class EditHero(Command, frozen=True):
    hero: str
    card: HeroCard


class Revive(Command, frozen=True):
    actor: str


class SetNumber(Command, frozen=True):
    actor: str
    number: Number
    value: int
    relative: bool = False


class ClearEffects(Command, frozen=True):
    actor: str


# Tokens and what they buy


class MoveTokens(Command, frozen=True):
    source: str
    destination: str
    amount: int
    note: str = ""
    # What a ready-made hero begins with, which is no award.
    starting: bool = False


class SharePot(Command, frozen=True):
    """Equal shares unless they are given, by hero."""

    shares: tuple[tuple[str, int], ...] | None = None


class SwapLoot(Command, frozen=True):
    card: Treasure


class RevealTreasure(Command, frozen=True):
    card: Treasure


class GiveLoot(Command, frozen=True):
    index: int
    hero: str


class PassItem(Command, frozen=True):
    hero: str
    index: int
    to: str


class GiveTreasure(Command, frozen=True):
    hero: str
    card: Treasure


class UseItem(Command, frozen=True):
    hero: str
    index: int
    target: str = ""


class LearnSpell(Command, frozen=True):
    hero: str
    card: SpellCard


class CastSpell(Command, frozen=True):
    hero: str
    index: int
    target: str = ""


class CallAlly(Command, frozen=True):
    hero: str
    card: AllyCard


class Grow(Command, frozen=True):
    hero: str
    growth: Growth
    skill: str = ""


# Wounds and time


class Rescue(Command, frozen=True):
    rescuer: str
    patient: str


class Stabilise(Command, frozen=True):
    healer: str
    patient: str


class SetCare(Command, frozen=True):
    hero: str
    care: Care


class PassWeeks(Command, frozen=True):
    weeks: int


class SetDate(Command, frozen=True):
    date: datetime.date


# Preparation


class SetHouseRules(Command, frozen=True):
    rules: HouseRules


class SetPrices(Command, frozen=True):
    prices: Prices


class EditOmen(Preparation, frozen=True):
    omen: EventCard | MalusCard
