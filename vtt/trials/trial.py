"""One encounter against one party, and playing it out once."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.errors import Refusal, UserError
from vtt.engine.play import explain
from vtt.engine.randomness import Chance
from vtt.features.arena import Arena, Outcome
from vtt.features.solo.options import Solo
from vtt.features.solo.tactics import EventPolicy
from vtt.features.stage.commands import EndFight, Reveal
from vtt.features.stage.staging import Staging
from vtt.games import GAMES
from vtt.platform.i18n import _

# Reserves come in as this round starts, or sooner if the others are beaten.
RESERVES_ROUND = 3
# For the fights that drag on though someone can be hurt, as when healing keeps up with the wounds.
MOST_ROUNDS = 60


class Trial(Struct, frozen=True):
    system: str
    party: Any
    encounter: Any
    events: EventPolicy = "never"


def arena_of(system: str) -> Arena:
    game = GAMES[system]
    if game.arena is None:
        raise UserError(_("{game} has no trial fights.").format(game=game.name))
    return game.arena


def party_of(system: str, state: Any) -> Any:
    """A state of its own, which shares nothing that can change with the campaign's."""
    arena = arena_of(system)
    party = arena.party_alone(replace(state, solo=Solo(), adventure=None, staging=Staging(), encounters=()))
    if not any(hero.standing for hero in arena.heroes(party)):
        raise UserError(_("A fight needs a hero who can stand. Add one to the party first."))
    return party


def prepare(
    system: str, state: Any, encounter: Any, *, events: EventPolicy = "never", reserves: bool = True
) -> Trial:
    """Raises `UserError` if the fight could not begin."""
    foes = tuple(foe for foe in encounter.foes if reserves or not foe.hidden)
    if not encounter.foes:
        raise UserError(_("This encounter has no creatures yet."))
    if all(foe.hidden for foe in foes):
        raise UserError(
            _("Every foe of this encounter is a hidden reserve. Edit it so that one opens the fight.")
        )
    trial = Trial(system, party_of(system, state), replace(encounter, foes=foes), events)
    try:
        arena_of(system).begin(trial.party, trial.encounter)
    except Refusal as refusal:
        raise UserError(explain(refusal)) from None
    return trial


def fight(trial: Trial, seed: int, number: int) -> Outcome:
    """Each fight has a chance of its own, so it matters neither who plays it nor when."""
    arena = arena_of(trial.system)
    play = arena.begin(replace(trial.party, chance=Chance((seed << 32) + number)), trial.encounter)
    state, result, rounds = play.state, "", 1
    reserves = tuple(creature.id for creature in state.creatures if creature.hidden)
    while choice := arena.choose(state, trial.events):
        command = choice.command
        if state.fight:
            rounds, result = state.fight.round, command.result if isinstance(command, EndFight) else ""
            if reserves and result != "defeat" and (result or rounds >= RESERVES_ROUND):
                command, reserves = Reveal(reserves), ()
            elif rounds > MOST_ROUNDS and not result:
                command, rounds = EndFight("retreat"), MOST_ROUNDS
        arena.perform(play, command)
    before, after = arena.heroes(trial.party), arena.heroes(state)
    had, left = (sum(hero.hit_points for hero in heroes) for heroes in (before, after))
    had += arena.healing(play.events)
    fallen, dead, marked = (
        frozenset(hero.id for hero in before if hero.id in ids) for ids in arena.casualties(play.events)
    )
    return Outcome(
        "victory" if result == "victory" else "defeat" if result == "defeat" else "stalemate",
        rounds,
        max(0, round(100 * (had - left) / had)),
        fallen,
        dead,
        marked,
    )
