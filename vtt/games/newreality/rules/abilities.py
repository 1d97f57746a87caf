"""How abilities fit into this game's turns: who may choose one, and what it costs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vtt.engine.commands import Handlers, Perform
from vtt.engine.derived import until_changed
from vtt.features.abilities import triggers
from vtt.features.abilities.commands import UseAbility
from vtt.features.abilities.firing import AbilityRules, Choice
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import AbilityEffect
from vtt.games.newreality.model.events import Checked
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import (
    ability_effects,
    aiming,
    checks,
    compulsion,
    fights,
    modifiers,
    moves,
    slots,
    targeting,
    turns,
)
from vtt.games.newreality.rules.play import Play

# What is rolled for a weakness that names no skill.
USUAL_SKILL = "dexterity"


def _order(state: State) -> list[Actor]:
    """Newcomers, who have no place yet, come last."""
    seated = turns.turn_order(state)
    keys = {actor.id for actor in seated}
    return [*seated, *(actor for actor in state.on_table() if actor.id not in keys)]


def _ready_to_act(state: State) -> Actor | None:
    turn = turns.current_turn(state)
    actor = state.find(turn.actor) if turn and not turn.main_spent else None
    return actor if actor and not turns.due_attack(state) and not modifiers.denied_by(actor, "main") else None


def _current(state: State) -> Actor | None:
    actor, turn = _ready_to_act(state), turns.current_turn(state)
    free = actor and turn and slots.uses_left(turn, "main") and not compulsion.compulsion_of(state, actor)
    return actor if free else None


def _open_blows(state: State, guard: Actor) -> Iterator[tuple[Actor, Actor, Sequence[str]]]:
    for victim, strike in turns.waiting_attacks(state):
        attacker = state.find(strike.attacker.id) if strike.attacker else None
        if attacker and attacker.in_play and ability_effects.can_be_taken(strike):
            yield attacker, victim, strike.tags
    actor = _ready_to_act(state) if _has_wards(state, guard) else None
    if not actor or state.allied(guard, actor) or compulsion.stepped_in(state, actor):
        return
    if move := aiming.usable_move(state, actor):
        power = moves.power_of(actor, move)
        if not (moves.is_helpful(state, power) or moves.reaches_many(power)):
            mobs = (one for one in targeting.default_targets(state, actor, move) if not one.sheet)
            yield from ((actor, mob, moves.tags_of(actor, move)) for mob in mobs)


@until_changed
def _mobs_by_party(state: State) -> Counter[str]:
    return Counter([one.party for one in state.able().values() if not one.sheet])


def _has_wards(state: State, guard: Actor) -> bool:
    """A quick first test, since working out the attack to come takes a dry run."""
    return _mobs_by_party(state).get(state.party_of(guard), 0) > (not guard.sheet)


def _spend_turn(play: Play, actor: Actor) -> None:
    turn = play.fight.turn
    if turn and turn.actor == actor.id:
        if slots.uses_left(turn, "main"):
            turn.spent += ("main",)
        actor.engaged = True
        turns.close_turn(play, actor)


def _start_check(play: Play, choice: Choice) -> None:
    """A mob never rolls, and has its attack CD for a total."""
    hero, ability, start = choice.due.attacker, choice.ability, len(play.events)
    if hero.sheet:
        given = play.attempt or commands.TryWeakness(choice.command)
        skill = ability.skill or USUAL_SKILL
        checks.check(
            play, commands.Check(hero.id, skill, ability.check, given.die, given.adjustment, slot="main")
        )
        made = next(event for event in play.events[start:] if isinstance(event, Checked))
        passed, secret = bool(made.success), made.secret
    else:
        passed, secret = moves.attack_bonus(play.state, hero, Move()).total >= ability.check, False
    with play.secrecy(secret):
        triggers.weakness_tried(play, hero, choice.due.actor, choice.command.key, passed=passed)
    ABILITIES.settle(play)


ABILITIES: AbilityRules = AbilityRules(
    effect_type=AbilityEffect,
    order=_order,
    current=_current,
    open_blows=_open_blows,
    affect=ability_effects.affect,
    spend_turn=_spend_turn,
    start_check=_start_check,
)


def use(play: Play, command: UseAbility) -> None:
    ABILITIES.use(play, command)
    if play.state.fight:
        play.state.fight.choices += 1


def try_weakness(play: Play, command: commands.TryWeakness) -> None:
    fights.begin_by_aggression(play, play.able(command.use.actor))
    play.attempt = command
    use(play, command.use)
    play.attempt = None


def rolled(choice: Choice, die: commands.Die = commands.ROLL) -> UseAbility | commands.TryWeakness:
    """Its command, with a die if it takes one."""
    return commands.TryWeakness(choice.command, die) if choice.ability.check else choice.command


def handlers(perform: Perform) -> Handlers:
    return {**ABILITIES.handlers(perform), UseAbility: use, commands.TryWeakness: try_weakness}
