"""Everything that a campaign remembers between two actions.

Only `Play` changes these structs, and only on its own copy. All that they hold is frozen,
so that copy is shallow.
"""

import datetime
from collections.abc import Iterator
from copy import copy
from operator import attrgetter
from typing import ClassVar, Literal

from msgspec import Struct

from vtt.display import PlayingCard, Suit
from vtt.engine.events import Side, Who
from vtt.engine.randomness import Chance
from vtt.features.abilities import passives
from vtt.features.abilities.memory import Memory, marks_of
from vtt.features.adventure.casebook import Casebook
from vtt.features.checks.model import Call
from vtt.features.maps.model import Atlas, Plans
from vtt.features.rewards.model import Rewards
from vtt.features.solo.options import Solo
from vtt.features.stage.arrivals import known_as
from vtt.features.stage.commands import Result
from vtt.features.stage.staging import Staging
from vtt.games.angoli.model.adventure_cards import Adventure, Progress
from vtt.games.angoli.model.cards import (
    AbleCard,
    AllyCard,
    CreatureCard,
    Encounter,
    EventCard,
    HeroCard,
    MalusCard,
    TimedKind,
    Treasure,
)
from vtt.platform.i18n import Text

Condition = Literal["standing", "dying", "stable", "dead"]
DrawKind = Literal["attack", "horror", "malus", "death", "healing", "event", "check"]
Specials = Literal["off", "check", "card"]
Forced = Literal["", "hit", "miss"]
Institution = Literal["", "hospital", "sanatorium"]

# A carer who is not one of the heroes.
DOCTOR = "doctor"

_BY_ARRIVAL = attrgetter("arrival")


class HouseRules(Struct, frozen=True):
    specials: Specials = "off"
    minimum_damage: Literal[0, 1] = 0
    shuffle_every_check: bool = False
    initiative: Literal["full", "current"] = "full"
    horror_once_per: Literal["campaign", "fight"] = "campaign"
    half_nerve: Literal["full", "current"] = "full"
    solo_mercy: bool = False
    tokens: bool = True
    limits_per: Literal["player", "table"] = "player"


class Prices(Struct, frozen=True):
    """Tokens for one point of growth (AQ-20)."""

    suit: int = 12
    skill: int = 6
    hit_points: int = 3
    athletics: int = 10
    mythos: int = 5


class Modifier(Struct, frozen=True):
    kind: TimedKind
    amount: int
    rounds: int
    source: Text
    secret: bool = False


class Care(Struct, frozen=True):
    """Each carer is nobody, `DOCTOR` or another hero's id."""

    wounds: str = ""
    nerve: str = ""
    institution: Institution = ""


class Participant(Struct, kw_only=True):
    id: str
    hit_points: int
    nerve: int
    condition: Condition = "standing"
    modifiers: tuple[Modifier, ...] = ()
    lost_turns: int = 0
    last_target: str = ""
    last_attacker: str = ""
    # Wounds and lost Nerve that a lowered maximum has no room for. They count again when it is raised.
    excess_wounds: int = 0
    excess_strain: int = 0
    memory: Memory = Memory()
    # The Events whose abilities stay with them for this fight.
    omens: tuple[EventCard, ...] = ()
    # They lost their last turn, so no ability can take the next.
    just_held: bool = False
    # They fight for the other side.
    turned: bool = False

    @property
    def standing(self) -> bool:
        return self.condition == "standing"

    def bears(self, name: Text) -> bool:
        return self.memory.bears(name)

    def clear_effects(self) -> None:
        self.modifiers, self.lost_turns, self.omens, self.just_held = (), 0, (), False


class Hero(Participant, kw_only=True):
    card: HeroCard
    tokens: int = 0
    weapon: int = 0
    absent: bool = False
    care: Care = Care()
    seen: tuple[str, ...] = ()
    seen_this_fight: tuple[str, ...] = ()
    safe_draws: int = 0
    treated: bool = False
    # Whether they were in the last fight when it ended, and so have a share of its pot.
    fought: bool = False
    bought_card: bool = False
    replaced_card: bool = False
    # The codes of the Malus Verbis that were drawn in secret, until the master tells of them.
    secret_malus: tuple[str, ...] = ()
    # Heroes are at the table before any creature.
    arrival: ClassVar[int] = 0

    @property
    def side(self) -> Side:
        return "hero"

    @property
    def team(self) -> Side:
        return "foe" if self.turned else "hero"

    @property
    def carriers(self) -> tuple[AbleCard, ...]:
        return self.card.carriers + self.omens

    @property
    def marks(self) -> frozenset[str]:
        return marks_of(self.carriers) if self.omens else self.card.marks

    @property
    def in_play(self) -> bool:
        return not self.absent and not self.care.institution  # AQ-15

    @property
    def can_care(self) -> bool:
        return self.standing and not self.care.institution  # AQ-27


class Creature(Participant, kw_only=True):
    card: CreatureCard | AllyCard
    hidden: bool = True
    # Both are given on the first reveal, so that neither counts the reserves.
    arrival: int = 0
    number: int = 0
    paid: bool = False
    # Its fight has ended: a reserve still behind the screen, or an ally who stays for the dying.
    leftover: bool = False
    # In play, but under the fog of the players' map.
    fogged: bool = False
    # The name that players know it by, if not its own.
    alias: str = ""
    # The heroes have been warned that it lies in wait.
    sensed: bool = False

    @property
    def side(self) -> Side:
        return "ally" if isinstance(self.card, AllyCard) else "foe"

    @property
    def team(self) -> Side:
        return "ally" if isinstance(self.card, AllyCard) != self.turned else "foe"

    @property
    def carriers(self) -> tuple[AbleCard, ...]:
        return self.card.carriers + self.omens

    @property
    def marks(self) -> frozenset[str]:
        return marks_of(self.carriers) if self.omens else self.card.marks

    @property
    def in_play(self) -> bool:
        return not self.hidden


Actor = Hero | Creature


def who(actor: Actor) -> Who:
    if isinstance(actor, Hero):
        return Who(actor.id, actor.card.name, "hero")
    return Who(actor.id, known_as(actor), actor.side, actor.number, actor.hidden or actor.fogged)


def is_special(actor: Actor) -> bool:
    """Whether abilities or named conditions have any say. Trial fights skip them all if not."""
    return bool(actor.card.carriers or actor.memory.conditions or actor.omens)


def shift(actor: Actor, kind: TimedKind) -> int:
    """What timed effects, abilities and named conditions add to one of their numbers."""
    timed = sum(one.amount for one in actor.modifiers if one.kind == kind) if actor.modifiers else 0
    return timed + passives.total(actor, kind)


class Draw(Struct, kw_only=True):
    """A draw that is due or open. Buying and replacing a card work the same on every kind."""

    kind: DrawKind
    # Who draws: nobody for an Event.
    actor: str = ""
    # Who is attacked, seen, healed, or picked by the master for an Event.
    target: str = ""
    hand: tuple[PlayingCard, ...] = ()
    physical: bool = False
    secret: bool = False
    bought_cards: int = 0
    extra_cards: int = 0
    modifier: int = 0
    forced: Forced = ""
    given_hits: int | None = None
    given_damage: int | None = None
    # For free checks and healing.
    suit: Suit = "diamonds"
    skill: str = ""
    difficulty: int = 8
    # The number of the call for checks that it belongs to.
    call: int = 0
    # The key of the target's weakness that a check is for.
    weakness: str = ""
    # A friend has already taken this blow.
    shielded: bool = False
    # The master has ruled that the attack reaches a target that is out of reach.
    in_reach: bool = False

    @property
    def begun(self) -> bool:
        """It has cards, or a result in their place."""
        return bool(self.hand) or self.given_hits is not None or self.given_damage is not None

    @property
    def foreseeable(self) -> bool:
        """Players know that it is due, even if it is drawn in secret."""
        return self.kind in ("attack", "death") or (self.kind == "horror" and not self.call)


class Fight(Struct):
    round: int = 1
    acted: tuple[str, ...] = ()
    # Late arrivals and those who lost this round's turn.
    sitting_out: tuple[str, ...] = ()
    delayed: tuple[str, ...] = ()
    manual_order: tuple[str, ...] = ()
    # Heroes who have used this round's quick item.
    used_quick_item: tuple[str, ...] = ()
    # Those who have an extra turn, which comes before anyone else's.
    encores: tuple[str, ...] = ()
    # Those for whom what happens at the start of their turn has happened.
    begun: tuple[str, ...] = ()
    round_over: bool = False
    event_bought: bool = False
    loot: tuple[Treasure, ...] = ()


class State(Struct, kw_only=True):
    chance: Chance
    staging: Staging = Staging()
    solo: Solo[CreatureCard | AllyCard] = Solo()
    adventure: Progress | None = None
    casebook: Casebook = Casebook()
    rewards: Rewards = Rewards()
    rules: HouseRules = HouseRules()
    prices: Prices = Prices()
    date: datetime.date = datetime.date(1889, 10, 7)
    session: int = 1
    ended_session: int = 0
    calls: tuple[Call, ...] = ()
    heroes: tuple[Hero, ...] = ()
    creatures: tuple[Creature, ...] = ()
    heroes_made: int = 0
    creatures_made: int = 0
    arrivals: int = 0
    fight: Fight | None = None
    # How the last fight ended, until its pot is shared or the story moves on.
    result: Result | None = None
    # The first entry is the open draw.
    agenda: tuple[Draw, ...] = ()
    # Of those made in the open. It tells a draw from an earlier one that looked the same.
    draws_closed: int = 0
    # The top of the pile is its first card; the top of the discards, their last.
    pile: tuple[PlayingCard, ...] = ()
    discards: tuple[PlayingCard, ...] = ()
    pot: int = 0
    # Those of the pot's tokens that paid for secret Events. Players count them only when the fight is over.
    secret_tokens: int = 0
    reserve: int = 0
    destroyed: int = 0
    # Tokens that have left the bank and not returned.
    issued: int = 0
    loot: tuple[Treasure, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    scenarios: tuple[Adventure, ...] = ()
    maps: Plans = ()
    atlas: Atlas = Atlas()
    event_table: tuple[EventCard, ...] = ()
    malus_table: tuple[MalusCard, ...] = ()

    @property
    def draw(self) -> Draw | None:
        return self.agenda[0] if self.agenda else None

    def actors(self) -> Iterator[Actor]:
        yield from self.heroes
        yield from self.creatures

    def everyone(self) -> tuple[Actor, ...]:
        return self.heroes + self.creatures

    def has_specials(self) -> bool:
        return any(map(is_special, self.creatures + self.heroes))

    def allied(self, one: Actor, other: Actor) -> bool:
        return (one.team == "foe") == (other.team == "foe")

    def who(self, actor: Actor) -> Who:
        return who(actor)

    def find(self, actor_id: str) -> Actor | None:
        for hero in self.heroes:
            if hero.id == actor_id:
                return hero
        for creature in self.creatures:
            if creature.id == actor_id:
                return creature
        return None

    def on_table(self) -> list[Actor]:
        """Those whom the players can see, in order of entry."""
        shown = sorted([creature for creature in self.creatures if not creature.hidden], key=_BY_ARRIVAL)
        return [*[hero for hero in self.heroes if hero.in_play], *shown]

    def standing(self, *sides: Side) -> list[Actor]:
        """In order of entry. Trial fights ask this more than anything else, so it makes one pass."""
        found: list[Actor] = []
        for creature in self.creatures:
            if creature.condition == "standing" and not creature.hidden and creature.team in sides:
                found.append(creature)
        found.sort(key=_BY_ARRIVAL)
        place = 0
        for hero in self.heroes:
            if ("foe" if hero.turned else "hero") in sides and hero.condition == "standing" and hero.in_play:
                found.insert(place, hero)
                place += 1
        return found

    def has_standing(self, *sides: Side) -> bool:
        for actor in self.heroes + self.creatures if "hero" in sides else self.creatures + self.heroes:
            if actor.condition == "standing" and actor.team in sides and actor.in_play:
                return True
        return False

    def working_copy(self) -> "State":
        twin = copy(self)
        twin.heroes = tuple(map(copy, self.heroes))
        twin.creatures = tuple(map(copy, self.creatures))
        twin.agenda = tuple(map(copy, self.agenda))
        twin.fight = copy(self.fight)
        return twin
