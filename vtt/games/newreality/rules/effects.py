"""Effects landing, and their time running out (NQ-15 to NQ-18)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from vtt.engine.play import CommonWhy, checked, pick, require, require_between, swapped
from vtt.features.abilities import passives, triggers
from vtt.features.abilities.bearers import remember
from vtt.features.maps.footprint import Footprint
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import MOST_ROUNDS, USUAL_ROUNDS, Effect, StatusCard
from vtt.games.newreality.model.events import Edited, EffectLanded, Spared
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, Area, Landing, State
from vtt.games.newreality.model.statuses import KNOCKOUT, LOST_TURN, capitals, status_key, status_named
from vtt.games.newreality.model.values import Lasting
from vtt.games.newreality.rules import ground_forces, harm, modifiers
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import Text, localise


def land(
    play: Play,
    target: Actor,
    effects: Iterable[Effect],
    source: Text,
    *,
    private: bool = False,
    area: Area | None = None,
    cast: int = 0,
    tags: Sequence[str] | None = None,
    by: str = "",
    origin: Footprint | None = None,
) -> None:
    """`cast` is the round of casting, if not this one. An area's effects last while the target is inside.

    Nothing lands on one who is immune to any of the `tags`.
    """
    if tags and target.guards and passives.guard(target, tags).immune:
        return
    for effect in effects:
        with play.secrecy(private or effect.private):
            if (
                _happen(play, target, effect, source, tags, area.footprint if area else origin)
                or not target.standing
            ):
                continue
            lasting = replace(_lasting(play, target, effect, source, area), by=by)
            if area and any(_same(lasting, borne) for borne in target.effects):
                continue
            if lasting.status and (earlier := _too_soon(play.state, target, lasting, cast)):
                name = capitals(lasting.status.name)
                play.emit(Spared(play.who(target), name, "repeated", secret=earlier.private))
            else:
                _bear(play, target, lasting, cast)


def _happen(
    play: Play,
    target: Actor,
    effect: Effect,
    source: Text,
    tags: Sequence[str] | None = None,
    origin: Footprint | None = None,
) -> bool:
    """Plays an effect that is over at once; False for one that lasts."""
    match effect.kind:
        case "damage" | "normal_damage":
            harm.hurt(play, target, effect.amount, source, tags)
        case "heal":
            harm.heal(play, target, effect.amount, source)
        case "wake":
            harm.heal(play, target, int(target.condition == "ko"), source)
        case "revive":
            harm.resurrect(play, target, source, effect.amount)
        case "push" | "pull":
            ground_forces.shove(play, target, effect, source, origin)
        case "cleanse":
            named = status_key(status_named(play.state.statuses, effect.status))
            harm.end_effects(play, target, lambda borne: borne.status and _cleansed(borne.status, named))
        case "status" if status_key(status_named(play.state.statuses, effect.status)) == KNOCKOUT:
            harm.set_hit_points(play, target, 0)
        case _:
            return False
    return True


def _cleansed(status: StatusCard, named: str) -> bool:
    return status_key(status) == named if named else not status.positive


def _lasting(play: Play, target: Actor, effect: Effect, source: Text, area: Area | None = None) -> Lasting:
    status = status_named(play.state.statuses, effect.status) if effect.kind == "status" else None
    rounds = effect.rounds or (status.rounds if status else USUAL_ROUNDS)
    turn = play.state.fight.turn if play.state.fight else None
    # A turn whose Main action is gone is not the one to be lost.
    spent = (
        effect.status == LOST_TURN and turn is not None and turn.actor == target.id and "main" in turn.spent
    )
    waits = spent or play.state.has_acted(target)
    return Lasting(
        source=source,
        effect=effect,
        status=status,
        rounds=area.rounds_for(target, waits=waits) if area else rounds,
        area=area.id if area else 0,
        private=play.in_secret,
        waits=waits,
    )


def _same(one: Lasting, other: Lasting) -> bool:
    """A private effect is kept apart from a public one, which would otherwise change in plain sight."""
    if (one.area, one.private, one.effect.kind) != (other.area, other.private, other.effect.kind):
        return False
    return modifiers.identity(one, one.effect) == modifiers.identity(other, other.effect)


def _too_soon(state: State, target: Actor, lasting: Lasting, cast: int = 0) -> Landing | None:
    """A status bars another cast in the same round or the next (NQ-17). Nothing keeps out a material one."""
    status = lasting.status
    if not state.fight or not status or status.positive or lasting.effect.material:
        return None
    cast = cast or state.fight.round
    ahead = MOST_ROUNDS if status.id == LOST_TURN else 1
    recent = (landing for landing in target.landings if -ahead <= cast - landing.round <= 1)
    return next((landing for landing in recent if landing.status == status_key(status)), None)


def _bear(play: Play, target: Actor, lasting: Lasting, cast: int = 0) -> None:
    """From one source the larger amount holds, and the timer starts again."""
    index = next((i for i, borne in enumerate(target.effects) if _same(lasting, borne)), len(target.effects))
    for old in target.effects[index : index + 1]:
        stronger = max(lasting.effect, old.effect, key=lambda effect: abs(effect.amount))
        lasting = replace(lasting, effect=stronger, absorbed=old.absorbed, renewed=_is_running(old))
    target.effects = swapped(target.effects, index, lasting)
    if lasting.status and (fight := play.state.fight):
        # Lost turns count from the last of them, so that nobody is held for ever.
        held = (lasting.rounds or 1) - 1 if lasting.status.id == LOST_TURN else 0
        latest = Landing(status_key(lasting.status), (cast or fight.round) + held, lasting.private)
        # Attacks are answered in any order, so the one that lands last may not be the one cast last.
        kept = (one for one in target.landings if one.status != latest.status or one.round > latest.round)
        target.landings = (*kept, latest)
    play.emit(EffectLanded(play.who(target), lasting))
    if lasting.status and lasting.status.abilities:
        triggers.used(play, target, lasting.status, (target,))


def _is_running(lasting: Lasting) -> bool:
    return lasting.renewed or not lasting.waits


def _counts_down(lasting: Lasting) -> bool:
    return not (lasting.area or lasting.waits)


def tick(play: Play, actor: Actor) -> None:
    """Once a round for each bearer. What an area holds up follows the area's own count."""
    if not actor.effects:
        return
    recurring = *modifiers.in_force(actor, "lasting_damage"), *modifiers.in_force(actor, "regeneration")
    for lasting, part in recurring:
        if actor.standing and _is_running(lasting):
            with play.secrecy(lasting.private):
                act = harm.heal if part.kind == "regeneration" else harm.hurt
                act(play, actor, part.amount, modifiers.label(lasting))
    harm.end_effects(play, actor, lambda lasting: lasting.rounds == 1 and _counts_down(lasting))
    actor.effects = tuple(
        replace(lasting, rounds=lasting.rounds - 1) if lasting.rounds and _counts_down(lasting) else lasting
        for lasting in actor.effects
    )


def begin_round(actor: Actor) -> None:
    """Shields are full again, and what was waiting starts to run."""
    if actor.effects:
        actor.bear(replace(one, absorbed=0, waits=False, renewed=False) for one in actor.effects)


def drop_timed(state: State) -> None:
    """A round is twenty seconds, so whatever is counted in rounds does not outlast its scene."""
    state.areas = tuple(area for area in state.areas if area.rounds is None)
    for area in state.areas:
        area.reached = area.shed = area.late = ()
    for actor in state.actors:
        if not actor.hidden:
            actor.effects = tuple(lasting for lasting in actor.effects if lasting.rounds is None)
            remember(actor, conditions=tuple(one for one in actor.memory.conditions if not one.rounds))
        begin_round(actor)


def add_effect(play: Play, command: commands.AddEffect) -> None:
    target, effect = play.actor(command.actor), checked(command.effect)
    require(effect.kind != "status" or localise(effect.status).strip(), Why.NO_STATUS)
    with play.secrecy(effect.private):
        if _happen(play, target, effect, command.source):
            require(play.events, CommonWhy.NO_CHANGE)
            return
        lasting = _lasting(play, target, effect, command.source)
        allowed = not _too_soon(play.state, target, lasting)
        play.insist(allowed, Why.STATUS_REPEATED, who=play.who(target), status=capitals(effect.status))
        _bear(play, target, replace(lasting, rounds=None) if command.endless else lasting)


def edit_effect(play: Play, command: commands.EditEffect) -> None:
    actor = play.actor(command.actor)
    edited = old = pick(actor.effects, command.index)
    if command.rounds is not None:
        require(not old.area, Why.AREA_BOUND)
        require_between(command.rounds, 1, MOST_ROUNDS)
        edited = replace(edited, rounds=command.rounds)
    if command.amount is not None:
        edited = replace(edited, effect=checked(replace(old.effect, amount=command.amount)))
    if command.private is not None:
        edited = replace(edited, private=command.private)
    require(edited != old, CommonWhy.NO_CHANGE)
    actor.effects = swapped(actor.effects, command.index, edited)
    play.emit(Edited(play.who(actor), "effect", modifiers.label(old)))


def remove_effect(play: Play, command: commands.RemoveEffect) -> None:
    actor = play.actor(command.actor)
    unwanted = pick(actor.effects, command.index)
    harm.end_effects(play, actor, lambda lasting: lasting is unwanted)
