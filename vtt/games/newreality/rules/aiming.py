"""What is remembered for the next roll: the target, the move and the master's adjustment."""

from itertools import takewhile

from vtt.engine.play import CommonWhy, require
from vtt.features.abilities import passives
from vtt.features.maps.footprint import bearing
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.events import Aimed, Edited, RollAdjusted
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Move, Placed
from vtt.games.newreality.rules import attacks, ground, ground_aim, move_tactics, moves, targeting, turns
from vtt.games.newreality.rules.play import Play, checked_adjustment


def _proposed(state: State, actor: Actor) -> list[Move]:
    """The talents that a creature's tactic puts before its basic attack. A hero's player chooses."""
    if actor.is_hero or actor.move or actor.aimed or not actor.card.talents:
        return []
    turn, prey = (
        turns.current_turn(state),
        targeting.default_targets(state, actor, moves.basic_moves(actor)[0]),
    )
    if not (turn and turn.actor == actor.id and prey):
        return []
    ready = move_tactics.ready_powers(state, actor, turn)
    harmful = [one for one in ready if one[0].talent is not None and not moves.is_helpful(state, one[1])]
    rated = move_tactics.assaults(actor, harmful, prey[0], targeting.opponents(state, actor))
    return list(takewhile(lambda move: move.talent is not None, rated))


def usable_move(state: State, actor: Actor, targets: tuple[str, ...] = ()) -> Move | None:
    """The chosen move if the rules allow it now, or else the best attack that they do."""
    placed = ground_aim.by_hand(state, actor)
    chosen = placed.move if placed else actor.move
    wanted = [*filter(None, [chosen]), *_proposed(state, actor), *moves.basic_moves(actor)]
    futile = None
    for move in (move for move in wanted if attacks.is_allowed(state, actor, move, targets)):
        if move == chosen or not _seen_to_fail(state, actor, move, targets):
            return move
        futile = futile or move
    return futile


def _seen_to_fail(state: State, actor: Actor, move: Move, keys: tuple[str, ...]) -> bool:
    """Its target has shown the players an immunity to it."""
    if not any(other.memory.shown for other in state.actors):
        return False
    tags = moves.tags_of(actor, move)
    return any(
        guard.effect.kind == "immune" and guard.source and guard.source.key in target.memory.shown
        for target in [*filter(None, map(state.find, keys))] or targeting.default_targets(state, actor, move)
        for guard in passives.guarding(target, tags)
    )


def intended_move(state: State, actor: Actor, targets: tuple[str, ...] = ()) -> Move:
    """As `usable_move`, but when nothing is allowed it gives a move whose refusal says why."""
    aimed = [target for key in targets if (target := state.find(key)) and target.marks]
    shown = usable_move(state, actor) if aimed else None
    # A sword swung at a flier is refused, rather than swapped for another attack in silence.
    if shown and any(moves.guard_against(actor, shown, target).out_of_reach for target in aimed):
        return shown
    return usable_move(state, actor, targets) or actor.move or moves.basic_moves(actor)[0]


def attack(play: Play, command: commands.Attack) -> None:
    actor = turns.acting(play, command.actor)
    attacks.perform(play, actor, command.move or intended_move(play.state, actor, command.targets), command)


def _marked(state: State, actor: Actor) -> set[str]:
    """A click adds to what the table shows as targeted, which may be a default that nobody aimed at."""
    move = intended_move(state, actor)
    if moves.reaches_many(moves.power_of(actor, move)):
        return {other.id for other in targeting.default_targets(state, actor, move)}
    return set(actor.targets)


def _with_area_at(state: State, actor: Actor, move: Move, target: Actor) -> list[Actor]:
    """An area goes to whoever is clicked on the map. One who is off it joins or leaves, as without a map."""
    picked = targeting.picked(state, actor, move)
    off_map = [other for other in picked if not ground.whereabouts(state, other)]
    where, user = ground.whereabouts(state, target), ground.whereabouts(state, actor)
    if not (where and user):
        return [other for other in picked if other is not target] + [target] * (target not in picked)
    if target.fogged and actor.is_hero:
        # What is placed shows on the TV.
        actor.move, actor.placed = move, None
    else:
        actor.placed = Placed(move, where[0].card.id, where[1].at, bearing(user[1].at, where[1].at))
    return [target, *off_map]


def aim(play: Play, command: commands.Aim) -> None:
    actor, target = turns.acting(play, command.actor), play.seen(command.target)
    state, placed = play.state, actor.placed
    move = intended_move(state, actor) if state.atlas.open else None
    if move and ground_aim.shape_of(state, actor, move):
        targets = _with_area_at(state, actor, move, target)
    else:
        wanted = {target.id} ^ (_marked(state, actor) if command.toggle else set()) or {target.id}
        targets = [other for other in state.on_table() if other.id in wanted]
    chosen = tuple(other.id for other in targets)
    require(chosen != actor.targets or not actor.aimed or placed != actor.placed, CommonWhy.NO_CHANGE)
    actor.targets, actor.aimed = chosen, True
    play.emit(Aimed(play.named(targets)))


def choose_attack(play: Play, command: commands.ChooseAttack) -> None:
    actor = play.actor(command.actor) if command.actor else turns.acting(play)
    require(actor.by_id(command.move) != actor.move or actor.placed, CommonWhy.NO_CHANGE)
    card, weapon = moves.power_of(actor, command.move), moves.weapon_of(actor, command.move)
    actor.move, actor.placed = actor.by_id(command.move), None
    play.emit(Edited(play.who(actor), "move", card.name if card else weapon.name if weapon else ""))


def adjust_roll(play: Play, command: commands.AdjustRoll) -> None:
    require(command.adjustment != play.state.adjustment, CommonWhy.NO_CHANGE)
    play.state.adjustment = checked_adjustment(command.adjustment)
    play.emit(RollAdjusted(command.adjustment))
