"""Everything that a campaign remembers between two actions."""

import datetime
from collections.abc import Callable
from operator import attrgetter
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import PlayingCard, Suit
from vtt.engine.derived import derived, until_changed
from vtt.engine.events import Side, Who
from vtt.features.abilities import passives
from vtt.features.abilities.bearers import Bearer
from vtt.features.checks.model import Call
from vtt.features.fighting.state import BaseState
from vtt.features.solo.options import Solo
from vtt.features.stage.arrivals import known_as
from vtt.features.stage.commands import Result
from vtt.games.angoli.model.adventure_cards import Adventure, Progress
from vtt.games.angoli.model.cards import (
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


class HouseRules(Struct, frozen=True, cache_hash=True):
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


class Participant(Bearer, kw_only=True):
    FLEETING = Bearer.FLEETING | {"last_target", "just_held", "lost_turns", "weapon", "tokens", "safe_draws"}

    nerve: int
    condition: Condition = "standing"
    modifiers: tuple[Modifier, ...] = ()
    lost_turns: int = 0
    last_target: str = ""
    # Wounds and lost Nerve that a lowered maximum has no room for. They count again when it is raised.
    excess_wounds: int = 0
    excess_strain: int = 0
    # The Events whose abilities stay with them for this fight.
    omens: tuple[EventCard, ...] = ()
    # They lost their last turn, so no ability can take the next.
    just_held: bool = False
    # They fight for the other side.
    turned: bool = False

    def suffered(self) -> tuple[EventCard, ...]:
        return self.omens

    def alterations(self) -> tuple[Modifier, ...]:
        return self.modifiers

    def clear_effects(self) -> None:
        self.modifiers, self.lost_turns, self.omens, self.just_held = (), 0, (), False


class Hero(Participant, kw_only=True):
    card: HeroCard
    tokens: int = 0
    weapon: int = 0
    # Their player's choice, while Space has put another in their hand for this fight.
    usual_weapon: int | None = None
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

    @derived
    def side(self) -> Side:
        return "hero"

    @derived
    def team(self) -> Side:
        return "foe" if self.turned else "hero"

    @derived
    def in_play(self) -> bool:
        return not self.absent and not self.care.institution  # AQ-15

    @derived
    def who(self) -> Who:
        return Who(self.id, self.card.name, "hero")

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
    # It has one attack.
    weapon: ClassVar[int] = 0

    @derived
    def side(self) -> Side:
        return "ally" if isinstance(self.card, AllyCard) else "foe"

    @derived
    def team(self) -> Side:
        return "ally" if isinstance(self.card, AllyCard) != self.turned else "foe"

    @derived
    def in_play(self) -> bool:
        return not self.hidden

    @derived
    def who(self) -> Who:
        return Who(self.id, known_as(self), self.side, self.number, self.hidden or self.fogged)


Actor = Hero | Creature


who: Callable[[Actor], Who] = attrgetter("who")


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
        return bool(self.hand) or self.given

    @property
    def given(self) -> bool:
        return self.given_hits is not None or self.given_damage is not None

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


class State(BaseState[Actor], kw_only=True):
    FLEETING = frozenset(
        {"chance", "staging", "fight", "agenda", "draws_closed", "pile", "discards", "pot", "issued"}
    )

    solo: Solo[CreatureCard | AllyCard] = Solo()
    adventure: Progress | None = None
    rules: HouseRules = HouseRules()
    prices: Prices = Prices()
    date: datetime.date = datetime.date(1889, 10, 7)
    calls: tuple[Call, ...] = ()
    heroes: tuple[Hero, ...] = ()
    creatures: tuple[Creature, ...] = ()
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
    event_table: tuple[EventCard, ...] = ()
    malus_table: tuple[MalusCard, ...] = ()

    @property
    def draw(self) -> Draw | None:
        return self.agenda[0] if self.agenda else None

    def everyone(self) -> tuple[Actor, ...]:
        return self.heroes + self.creatures

    def has_specials(self) -> bool:
        """Whether abilities or named conditions have any say."""
        for actor in self.creatures + self.heroes:
            if actor.marks or actor.memory.conditions or actor.omens:
                return True
        return False

    def allied(self, one: Actor, other: Actor) -> bool:
        return (one.team == "foe") == (other.team == "foe")

    def standing(self, *sides: Side) -> list[Actor]:
        """In order of entry."""
        return [actor for actor in self._on_table() if actor.standing and actor.team in sides]

    @until_changed
    def sides(self) -> tuple[list[Actor], list[Actor]]:
        """Those who stand with the heroes, and those who stand against them."""
        return self.standing("hero", "ally"), self.standing("foe")

    def working_copy(self) -> "State":
        return replace(
            self,
            heroes=tuple(map(Hero.twin, self.heroes)),
            creatures=tuple(map(Creature.twin, self.creatures)),
            agenda=tuple(map(replace, self.agenda)),
            fight=self.fight and replace(self.fight),
        )
