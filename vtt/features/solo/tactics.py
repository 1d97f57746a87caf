"""How those who play themselves choose, in any game."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from vtt.display import LogLine
from vtt.engine.events import Event, Who, kind_of
from vtt.platform.i18n import N_, _

EventPolicy = Literal["never", "sometimes", "often"]
Tactic = Literal["weakest", "last_attacker", "random", "flees"]
Reason = Literal[
    Tactic,
    "persists",
    "joins",
    "many",
    "rescue",
    "mends",
    "mends_self",
    "prepares",
    "stands",
    "weapon",
    "defence",
    "helpless",
    "event",
    "deadlock",
    "withdraws",
]

# A weakness with a slimmer chance is not worth the turn of someone who could strike instead.
LIKELY = 0.5

TACTIC_NAMES: dict[Tactic, str] = {
    "weakest": N_("Goes for the weakest"),
    "last_attacker": N_("Turns on the last attacker"),
    "random": N_("Strikes at random"),
    "flees": N_("Flees when hurt"),
}
# No sentence has a number or a power's name, so that a player may read any of them.
_REASONS: dict[Reason, str] = {
    "weakest": N_("{who} goes for {target}, who is the weakest"),
    "last_attacker": N_("{who} turns on {target}, the last to attack"),
    "random": N_("{who} goes for {target}, at random"),
    "flees": N_("{who} is badly hurt, and tries to get away"),
    "persists": N_("{who} keeps at {target}"),
    "joins": N_("{who} joins the attack on {target}"),
    "many": N_("{who} goes for several enemies at once"),
    "rescue": N_("{who} runs to {target}, who is down"),
    "mends": N_("{who} tends to {target}, who needs it most"),
    "mends_self": N_("{who} is in a bad way, and sees to that first"),
    "prepares": N_("{who} has a moment to spare, and gets ready"),
    "stands": N_("{who} would fight better standing"),
    "weapon": N_("{who} needs another weapon to do any harm"),
    "defence": N_("{who} relies on the best defence"),
    "helpless": N_("{who} can do nothing useful this turn"),
    "event": N_("The foes tempt fate with an Event"),
    "deadlock": N_("Nobody can hurt anybody, so this fight cannot end"),
    "withdraws": N_("The heroes back away before it comes to a fight"),
}


class Fighter(Protocol):
    id: str
    hit_points: int


C = TypeVar("C")
F = TypeVar("F", bound=Fighter)


class Chose(Event, frozen=True, tag="choice"):
    who: Who | None
    reason: Reason
    target: Who | None = None


class Choice(Struct, Generic[C], frozen=True):
    command: C
    # None for a step that leaves nothing to choose.
    why: Chose | None = None


def choice_line(event: Chose) -> LogLine:
    text = _(_REASONS[event.reason]).format(who=event.who, target=event.target)
    return LogLine(
        kind_of(event), text, weight="normal" if event.reason in ("deadlock", "withdraws") else "minor"
    )


def with_tactic(special_rules: str, tactic: Tactic) -> str:
    """The rules as a card's back prints them."""
    return f"{special_rules} {_('Tactic: {tactic}.').format(tactic=_(TACTIC_NAMES[tactic]).lower())}".strip()


def weakest(enemies: Sequence[F]) -> F:
    return min(enemies, key=attrgetter("hit_points"))


def by_tactic(state: Any, actor: Any, enemies: Sequence[F]) -> tuple[F, Reason]:
    """A creature's target. Asking twice in one turn gives one answer."""
    if (tactic := actor.card.tactic) in ("weakest", "flees"):
        return weakest(enemies), "weakest"
    if tactic == "last_attacker":
        for enemy in enemies:
            if enemy.id == actor.last_attacker:
                return enemy, "last_attacker"
    # Arrivals, unlike ids, do not count the reserves. An attack outside a fight opens round 1.
    turn: tuple[object, ...] = ("target", actor.arrival, state.fight.round if state.fight else 1)
    if made := actor.memory.attacks_made:
        turn += (made,)
    return enemies[state.chance.aside(turn, len(enemies))], "random"


def by_focus(enemies: Sequence[F], own_target: str, friends_targets: Sequence[str]) -> tuple[F, Reason]:
    """Heroes have no tactic: they bring down one enemy at a time."""
    for enemy in enemies:
        if enemy.id == own_target:
            return enemy, "persists"
    beset = [enemy for enemy in enemies if enemy.id in friends_targets]
    return weakest(beset or enemies), "joins" if beset else "weakest"
