"""Whom a move goes for when nobody says. Space and the automatic players both ask here."""

from vtt.features.solo.tactics import Reason, by_tactic
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import compulsion, ground, ground_aim, move_tactics, moves, threats


def default_targets(state: State, actor: Actor, move: Move) -> list[Actor]:
    wanted = picked(state, actor, move)
    return ground_aim.around(state, actor, move, wanted) if state.atlas.open else wanted


def cover(
    state: State, actor: Actor, move: Move, asked: list[Actor] | None = None, *, only: bool = False
) -> ground_aim.Cover:
    """What the map makes of a move at the `asked`, or else at its default targets."""
    asked = default_targets(state, actor, move) if asked is None else asked
    wanted = picked(state, actor, move) if ground_aim.shape_of(state, actor, move) else []
    return ground_aim.cover(state, actor, move, asked, wanted, only=only)


def picked(state: State, actor: Actor, move: Move) -> list[Actor]:
    """Those aimed at, while they suit the move; or else the user, or the enemy that it would pick."""
    power = moves.power_of(actor, move)
    aimed = [other for key in actor.targets if (other := state.find(key)) and other.in_play]
    if power and power.target == "self":
        return [actor]
    if moves.is_helpful(state, power):
        chosen = [other for other in aimed if state.allied(actor, other)] or [actor]
    else:
        chosen = _enemies_for(state, actor, move, aimed, many=moves.reaches_many(power))
    return chosen if moves.reaches_many(power) else chosen[:1]


def opponents(state: State, actor: Actor) -> list[Actor]:
    """Its enemies, unless it is made to attack someone in particular."""
    if guard := compulsion.stepped_in(state, actor):
        return [guard]
    if compelled := compulsion.compulsion_of(state, actor):
        return compelled.targets
    return state.enemies(actor)


def _enemies_for(state: State, actor: Actor, move: Move, aimed: list[Actor], *, many: bool) -> list[Actor]:
    """A hero's aim is kept from turn to turn. A creature's lasts for one, and then its tactic is back."""
    enemies = opponents(state, actor)
    kept = aimed if many and len(aimed) > 1 else [other for other in aimed if other in enemies]
    if not enemies or (kept and actor.aimed):
        return kept
    enemies = [
        other for other in enemies if not moves.guard_against(actor, move, other).out_of_reach
    ] or enemies
    if state.atlas.open:
        enemies = [other for other in enemies if not (actor.is_hero and other.fogged)] or enemies
        enemies = ground.in_range(state, actor, move, enemies) or enemies
        kept = ground.in_range(state, actor, move, kept)
    if actor.is_hero and any(other in enemies for other in kept):
        return kept
    if isinstance(actor.card, HeroCard):
        return [min(enemies, key=lambda other: (other.is_hero, _beset(other)))]
    prey, _reason = by_its_tactic(state, actor, enemies)
    if many and move != actor.move:
        return move_tactics.caught(actor, move, prey, enemies)
    return kept if many and prey in kept else [prey]


def _beset(actor: Actor) -> int:
    return sum(not strike.secret for strike in actor.incoming)


def by_its_tactic(state: State, actor: Actor, enemies: list[Actor]) -> tuple[Actor, Reason]:
    target, reason = by_tactic(state, actor, enemies)
    # A mob never rolls, so there may be some whom it can never hit.
    if actor.sheet or threats.can_hit(state, actor, Move(), target):
        return target, reason
    exposed = [enemy for enemy in enemies if threats.can_hit(state, actor, Move(), enemy)]
    return by_tactic(state, actor, exposed or enemies)
