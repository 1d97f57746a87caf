"""Everything that a campaign remembers between two actions."""

import datetime
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from vtt.engine.derived import derived, until_changed
from vtt.engine.events import Side, Who
from vtt.features.abilities.bearers import Bearer, Carrier
from vtt.features.abilities.memory import NamedCondition
from vtt.features.checks.model import Task
from vtt.features.fighting.state import BaseState
from vtt.features.maps.footprint import Footprint
from vtt.features.solo.options import Solo
from vtt.features.stage.arrivals import known_as
from vtt.games.newreality.model.adventure_cards import Adventure, Progress
from vtt.games.newreality.model.cards import (
    Ability,
    ActorCard,
    Effect,
    Encounter,
    Foe,
    HeroCard,
    Sheet,
    Slot,
    StatusCard,
)
from vtt.games.newreality.model.commands import Check
from vtt.games.newreality.model.events import Checked, FightEnded, Thrown
from vtt.games.newreality.model.growth import Earnings
from vtt.games.newreality.model.values import (
    Adjustment,
    Condition,
    HouseRules,
    Lasting,
    Mode,
    Move,
    Placed,
    Strike,
    Wound,
)
from vtt.platform.i18n import Text, fold, spellings

# The parties of those whose card names none. Putting a creature in the first makes it an ally.
HEROES, FOES = "heroes", "foes"
USUAL_WORSENING_DAYS = 7

_party_key = lru_cache(maxsize=256)(fold)
_PVP = "refereed_pvp", "unrefereed_pvp"


class Landing(Struct, frozen=True):
    """The round in which the status that last landed was cast, for the rule against repeating it."""

    status: str
    round: int
    private: bool


class _PrivateStatus(Struct, frozen=True):
    """Its abilities fire in secret."""

    id: str
    name: Text
    abilities: tuple[Ability, ...]
    private: bool = True


def _with_abilities(effects: Iterable[Lasting]) -> tuple[Carrier, ...]:
    cards: tuple[Carrier, ...] = ()
    for borne in effects:
        if (status := borne.status) and status.abilities:
            cards += (_PrivateStatus(status.id, status.name, status.abilities) if borne.private else status,)
    return cards


class Actor(Bearer, kw_only=True):
    FLEETING = Bearer.FLEETING | {
        *("incoming", "answered", "move", "targets", "aimed", "placed", "landings", "cooldowns", "engaged"),
        "initiative",
    }

    card: ActorCard
    condition: Condition = "standing"
    effects: tuple[Lasting, ...] = ()
    incoming: tuple[Strike, ...] = ()
    wounds: tuple[Wound, ...] = ()
    died: datetime.datetime | None = None
    forgotten: tuple[tuple[datetime.datetime, datetime.datetime], ...] = ()
    move: Move | None = None
    absent: bool = False
    # Damage that a lowered maximum has no room for. It counts again when the maximum is raised.
    excess_wounds: int = 0
    # Checks made and blows met in the open. It tells a roll from an earlier one that looked the same.
    answered: int = 0

    # These last for one fight.
    initiative: int | None = None
    targets: tuple[str, ...] = ()
    # A person picked those targets, for the coming turn.
    aimed: bool = False
    placed: Placed | None = None
    landings: tuple[Landing, ...] = ()
    # A talent, as in `Move`, and the round in which it is ready again.
    cooldowns: tuple[tuple[str | int, int], ...] = ()
    engaged: bool = False
    away: bool = False

    # These are for creatures. Arrival and number are given on the first reveal.
    hidden: bool = False
    arrival: int = 0
    number: int = 0
    # Still behind the screen when its fight ended.
    leftover: bool = False
    # In play, but under the fog of the players' map.
    fogged: bool = False
    # The name that players know it by, if not its own.
    alias: str = ""
    # An ability called it, for this fight only.
    summoned: bool = False

    def __post_init__(self) -> None:
        self.move = self.move and self.by_id(self.move)
        self.cooldowns = tuple((self._talent_id(talent), ready) for talent, ready in self.cooldowns)

    def _talent_id(self, talent: str | int) -> str | int:
        return (
            talent
            if isinstance(talent, str)
            else dict(enumerate(self.card.talents_by_id)).get(talent, talent)
        )

    def by_id(self, move: Move) -> Move:
        """A talent that is given by its place on the sheet gets its id."""
        return replace(move, talent=self._talent_id(move.talent)) if isinstance(move.talent, int) else move

    def suffered(self) -> tuple[Carrier, ...]:
        return _with_abilities(self.effects)

    def changing(self, name: str, value: Any) -> None:
        if name == "effects" and not (_with_abilities(value) or _with_abilities(self.effects)):
            self.forget_numbers()
        else:
            super().changing(name, value)

    def bear(self, effects: Iterable[Lasting]) -> None:
        """Exactly these. If it already does, what was worked out from them is kept."""
        if (borne := tuple(effects)) != self.effects:
            self.effects = borne

    def alterations(self) -> list[object]:
        borne = [(one.source, one.effect, one.status, one.private) for one in self.effects]
        return [*borne, *(wound.penalty for wound in self.wounds)]

    def bears(self, name: Text) -> bool:
        statuses = (borne.status for borne in self.effects if borne.status)
        return self.memory.bears(name) or any(spellings(name) & spellings(one.name) for one in statuses)

    @derived
    def is_hero(self) -> bool:
        return isinstance(self.card, HeroCard)

    @derived
    def sheet(self) -> Sheet | None:
        return self.card if isinstance(self.card, Sheet) else None

    @property
    def beaten(self) -> bool:
        """Felled, or put to flight."""
        return not self.hit_points or (self.away and self.hit_points < self.card.hit_points)

    @derived
    def in_play(self) -> bool:
        return not (self.hidden or self.absent or self.away)

    @derived
    def party(self) -> str:
        """Outside PvP."""
        return _party_key(self.card.party) or (HEROES if self.is_hero else FOES)

    @derived
    def who(self) -> Who:
        """As far as it can tell by itself, which leaves an ally a foe."""
        side: Side = "hero" if self.is_hero else "foe"
        return Who(self.id, known_as(self), side, self.number, self.hidden or self.fogged)


class Area(Struct, kw_only=True):
    """A lasting area or a hazard. Without a strike, nobody inside has anything to resist.

    At 0 `rounds` it strikes no more, and only holds up its effects for the last turn of the `late`.
    """

    id: int
    name: Text
    caster: str = ""
    effects: tuple[Effect, ...]
    strike: Strike | None
    rounds: int | None
    tags: tuple[str, ...] = ()
    private: bool = False
    inside: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    # Whoever comes into play is inside.
    everywhere: bool = False
    # An encounter's hazard ends with its fight.
    for_one_fight: bool = False
    # Whom it has reached in this round, and what those who have left since were bearing (NQ-35).
    reached: tuple[str, ...] = ()
    shed: tuple[tuple[str, Lasting], ...] = ()
    # It first reached them after their turn and goes on doing so, which keeps them a round behind.
    late: tuple[str, ...] = ()
    footprint: Footprint | None = None
    # Whose chips stand in it. The master's word on who is `inside` holds until a chip crosses its edge.
    covered: tuple[str, ...] = ()

    def rounds_for(self, actor: Actor, *, waits: bool) -> int | None:
        behind = actor.id in self.late and not waits
        return None if self.rounds is None else max(1, self.rounds + behind)


class Turn(Struct):
    actor: str
    spent: tuple[Slot, ...] = ()
    traded_for: Literal["", "movement", "extra"] = ""
    # What remains of the Movement actions already begun.
    metres: float = 0
    # The movement from which that was counted, after a drag on a map, where the ground can change it.
    pace: int | None = None
    potions: int = 0
    # Its Main action holds another basic attack.
    again: bool = False
    # Who has stepped in to take its next blow.
    diverted: str = ""

    @property
    def main_spent(self) -> bool:
        return "main" in self.spent and not self.again


class Fight(Struct):
    round: int = 1
    aggressor: str = ""
    order: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    delayed: tuple[str, ...] = ()
    # None when everyone has acted and the master's outcome is due.
    turn: Turn | None = None
    # Who waits to hear whether they get away.
    fleeing: str = ""
    # In this round: whose turn has begun, and who has been given another.
    begun: tuple[str, ...] = ()
    repeated: tuple[str, ...] = ()
    # The named conditions that landed after their bearer's turn, and so count from the next round (NQ-34).
    late: tuple[tuple[str, NamedCondition], ...] = ()
    # How many abilities have been chosen in it, so that automatic players stop answering each other.
    choices: int = 0


class Dice(Struct, frozen=True):
    """The last throw stays on the table. `count` tells it from an earlier one with the same faces."""

    count: int = 0
    last: Thrown | None = None
    # Everyone's roll, after a check made together.
    group: tuple[Checked, ...] = ()
    # The die of someone off the table, which set the check's CD.
    rival: int | None = None


class OpenCall(Struct, frozen=True):
    """The checks for one task, while some wait for their players to roll."""

    task: Task
    waiting: tuple[Check, ...] = ()
    rolled: tuple[Checked, ...] = ()
    # The die of whoever resists from off the table.
    rival: int | None = None


class State(BaseState[Actor], kw_only=True):
    FLEETING = frozenset(
        {"chance", "staging", "now", "serial", "fight", "areas", "adjustment", "dice", "public_dice"}
    )

    solo: Solo[Foe] = Solo()
    adventure: Progress | None = None
    # By hero.
    earnings: dict[str, Earnings] = field(default_factory=dict)
    mode: Mode = "quest"
    chat: bool = False
    rules: HouseRules = HouseRules()
    worsening_days: int = USUAL_WORSENING_DAYS
    now: datetime.datetime = datetime.datetime(2050, 5, 2, 9)
    actors: tuple[Actor, ...] = ()
    # Gives strikes and areas their ids.
    serial: int = 0
    fight: Fight | None = None
    # How the last fight ended, until the story moves on.
    ending: FightEnded | None = None
    areas: tuple[Area, ...] = ()
    adjustment: Adjustment = Adjustment()
    calls: tuple[OpenCall, ...] = ()
    # The players have their own, so that a secret roll moves nothing on their screen.
    dice: Dice = Dice()
    public_dice: Dice = Dice()
    # Digests of the chat lines already applied.
    seen_lines: tuple[str, ...] = ()
    statuses: tuple[StatusCard, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    scenarios: tuple[Adventure, ...] = ()

    @property
    def pvp(self) -> bool:
        return self.mode in _PVP

    @property
    def has_master(self) -> bool:
        return self.mode in ("quest", "refereed_pvp")

    @property
    def heroes(self) -> list[Actor]:
        return [actor for actor in self.actors if actor.is_hero]

    @property
    def creatures(self) -> list[Actor]:
        return [actor for actor in self.actors if not actor.is_hero]

    def everyone(self) -> tuple[Actor, ...]:
        return self.actors

    def area(self, area_id: int) -> Area | None:
        for area in self.areas:
            if area.id == area_id:
                return area
        return None

    def has_acted(self, actor: Actor) -> bool:
        return self.fight is not None and actor.id in self.fight.acted

    @until_changed
    def able(self) -> Mapping[str, Actor]:
        """Those of them who stand, by id."""
        return {actor.id: actor for actor in self._on_table() if actor.standing}

    def standing(self) -> list[Actor]:
        return list(self.able().values())

    def party_of(self, actor: Actor) -> str:
        """In PvP a hero who names none is alone."""
        alone = self.mode in _PVP and actor.is_hero and not _party_key(actor.card.party)
        return actor.id if alone else actor.party

    def allied(self, one: Actor, other: Actor) -> bool:
        return self.party_of(one) == self.party_of(other) if self.mode in _PVP else one.party == other.party

    @until_changed
    def _enemies(self) -> dict[str, list[Actor]]:
        return {}

    def enemies(self, actor: Actor) -> list[Actor]:
        """Those who stand."""
        known, party = self._enemies(), self.party_of(actor)
        if party not in known:
            known[party] = [other for other in self.able().values() if not self.allied(other, actor)]
        return known[party].copy()

    def side_of(self, actor: Actor) -> Side:
        if actor.is_hero:
            return "hero"
        party = self.party_of(actor)
        # A hero who has gone over to the foes does not make allies of them.
        for other in self.actors if party != FOES else ():
            if isinstance(other.card, HeroCard) and self.party_of(other) == party:
                return "ally"
        return "foe"

    def who(self, actor: Actor) -> Who:
        if actor.is_hero or actor.party == FOES:
            return actor.who
        return replace(actor.who, side=self.side_of(actor))

    def working_copy(self) -> "State":
        fight = self.fight and replace(self.fight, turn=self.fight.turn and replace(self.fight.turn))
        actors, areas = tuple(map(Actor.twin, self.actors)), tuple(map(replace, self.areas))
        return replace(self, actors=actors, areas=areas, fight=fight)
