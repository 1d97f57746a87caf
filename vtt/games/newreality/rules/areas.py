"""Lasting areas and hazards, and whom they spare (NQ-19, NQ-35)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, checked, require, require_between
from vtt.features.maps.footprint import Footprint
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import MOST_ROUNDS, Effect, EffectCard
from vtt.games.newreality.model.events import AreaChanged, Crossed, EffectLanded
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, Area, State
from vtt.games.newreality.model.values import Forced, Lasting, Strike, Term
from vtt.games.newreality.rules import contests, effects, ground, harm, totals
from vtt.games.newreality.rules.play import Play

MOST_AREAS = 40
_DAMAGE = ("damage", "normal_damage")


def material(card_effects: Iterable[Effect]) -> list[Effect]:
    return [effect for effect in card_effects if effect.material]


def resisted(
    card: EffectCard, normal_damage: Sequence[Term] = ()
) -> tuple[tuple[Term, ...], tuple[Effect, ...]]:
    """What a defence can stop: the damage, and the other effects."""
    damage: list[Term] = []
    others = []
    for effect in (effect for effect in card.effects if not effect.material):
        if effect.kind in _DAMAGE:
            damage += normal_damage if effect.kind == "normal_damage" else ()
            damage += [Term("named", effect.amount, card.name)] * bool(effect.amount)
        else:
            others.append(effect)
    return tuple(damage), tuple(others)


def spares(state: State, caster: Actor | None, target: Actor) -> bool:
    if caster is None:
        return False
    return caster is target or (not state.rules.friendly_fire and state.allied(caster, target))


def open_area(
    play: Play,
    card: EffectCard,
    strike: Strike | None,
    inside: Sequence[Actor],
    *,
    caster: str = "",
    private: bool = False,
    forced: Forced = "",
    footprint: Footprint | None = None,
) -> Area:
    require(len(play.state.areas) < MOST_AREAS, CommonWhy.TOO_MANY, limit=MOST_AREAS)
    serial = play.next_id()
    area = Area(
        id=serial,
        name=card.name,
        caster=caster,
        effects=card.effects,
        strike=replace(strike, area=serial) if strike else None,
        rounds=card.rounds or None,
        tags=card.tags,
        private=private or play.in_secret,
        inside=tuple(actor.id for actor in inside),
        footprint=footprint or card.footprint,
    )
    if footprint and (site := ground.site_in_use(play.state)):
        area.covered = tuple(actor.id for actor in ground.inside(site, footprint, play.state.on_table()))
    play.state.areas += (area,)
    secret = ground.is_secret(play.state, area)
    play.emit(AreaChanged(area.name, "began", play.named(inside), area.rounds, secret=secret))
    for actor in inside:
        _expose(play, area, actor, entering=True, forced=forced)
    return area


def _expose(play: Play, area: Area, target: Actor, *, entering: bool, forced: Forced = "") -> None:
    """Damage is defended every round; an area that deals none is resisted once, on entering it."""
    state, strike = play.state, area.strike
    unopposed = material(area.effects) if strike else area.effects
    if entering and state.has_acted(target):
        area.late += (target.id,)
    felt = entering or (strike and strike.damage) or not all(effect.lasts for effect in unopposed)
    felt = felt or any(effect.shoves for effect in area.effects)
    if state.fight and (felt or target.id in area.late):
        area.reached += (target.id,)
    effects.land(play, target, unopposed, area.name, private=area.private, area=area, tags=area.tags)
    if strike is None or not target.standing or spares(state, state.find(area.caster), target):
        return
    unanswered = any(waiting.area == area.id for waiting in target.incoming)
    first = entering and not unanswered and (strike.damage or target.id not in area.immune)
    if first or (strike.damage and state.fight):
        contests.deliver(play, strike, target, forced)
    elif not (entering or unanswered or target.id in area.immune):
        # A storm goes on dragging whoever has failed to resist it.
        drags = [effect for effect in strike.effects if effect.shoves]
        effects.land(play, target, drags, area.name, private=area.private, area=area, tags=area.tags)


def _enter(play: Play, area: Area, actor: Actor) -> None:
    """Coming back within a round brings no second strike, only what was borne on leaving (NQ-35)."""
    if actor.id in area.reached or actor.id in area.late:
        for key, lasting in area.shed:
            if key == actor.id and (lasting.effect.material or key not in area.immune):
                actor.effects += (lasting,)
                play.emit(EffectLanded(play.who(actor), lasting, secret=lasting.private))
    elif area.rounds != 0:
        _expose(play, area, actor, entering=True)
    area.shed = tuple(entry for entry in area.shed if entry[0] != actor.id)


def _leave(area: Area, actor: Actor) -> None:
    area.inside = tuple(key for key in area.inside if key != actor.id)
    area.shed += tuple((actor.id, lasting) for lasting in actor.effects if lasting.area == area.id)


def _walk_out(play: Play, area: Area, actor: Actor) -> None:
    _leave(area, actor)
    harm.end_effects(play, actor, lambda lasting: lasting.area == area.id)


def cross(play: Play, area: Area, actor: Actor, *, entering: bool) -> None:
    """Their chip has gone over its edge."""
    area.covered = tuple(key for key in area.covered if key != actor.id) + (actor.id,) * entering
    if entering == (actor.id in area.inside):
        return
    play.emit(Crossed(play.who(actor), area.name, entering, secret=area.private))
    if entering:
        area.inside += (actor.id,)
        _enter(play, area, actor)
    else:
        _walk_out(play, area, actor)


def follow_the_map(play: Play) -> None:
    """Whoever is not on the open map is inside or outside by the master's word (NQ-41)."""
    state = play.state
    for area in state.areas if state.atlas.open else ():
        # Asked for each, since entering the last one may have pushed someone.
        site, footprint = ground.site_in_use(state), area.footprint
        if not (site and footprint and footprint.map):
            continue
        present = state.on_table()
        held = {actor.id for actor in ground.inside(site, footprint, present)}
        area.covered = tuple(actor.id for actor in present if actor.id in area.covered)
        for actor in present:
            within, known = actor.id in held, footprint.map == site.card.id or site.layout.place(actor.id)
            if known and within != (actor.id in area.covered) and not (within and area.rounds == 0):
                cross(play, area, actor, entering=within)


def _expose_the_rest(play: Play, area: Area, among: Iterable[str]) -> None:
    due = set(among) & set(area.inside) - set(area.reached) if area.rounds != 0 else set()
    for actor in play.state.standing() if due else ():
        if actor.id in due:
            _expose(play, area, actor, entering=False)


def reach_the_late(play: Play, *, round_over: bool = False) -> None:
    """Each is struck once their turn is over, so that one strike falls between any two of their turns."""
    acted = play.state.fight.acted if play.state.fight else ()
    for area in play.state.areas:
        if area.late:
            _expose_the_rest(play, area, area.late if round_over else set(area.late).intersection(acted))


def tick(play: Play) -> None:
    for area in play.state.areas:
        area.late = tuple(key for key in area.late if key in area.inside and key in area.reached)
        area.reached = area.shed = ()
        if area.rounds is None:
            continue
        # The late have one more turn to come, which matters if it does more than hurt.
        lingers = area.late and any(effect.kind not in _DAMAGE for effect in area.effects)
        if area.rounds > 1:
            area.rounds -= 1
        elif area.rounds and lingers:
            area.rounds, area.inside, area.everywhere = 0, area.late, False
        else:
            _close(play, area)


def renew(play: Play) -> None:
    for area in play.state.areas:
        _expose_the_rest(play, area, set(area.inside) - set(area.late))


def _close(play: Play, area: Area) -> None:
    play.state.areas = tuple(other for other in play.state.areas if other is not area)
    play.emit(AreaChanged(area.name, "ended", secret=ground.is_secret(play.state, area)))


def keep_effects(state: State) -> None:
    """An area's effects show its time left, and end for whoever is no longer inside."""
    for area in state.areas:
        for actor in state.actors:
            if not actor.in_play and actor.id in area.inside:
                _leave(area, actor)
        area.inside = tuple(filter(state.by_id.__contains__, area.inside))
    for actor in state.actors:
        for one in actor.effects:
            if one.area:
                _keep_within(state, actor, one)


def _keep_within(state: State, actor: Actor, borne: Lasting) -> None:
    if (area := state.area(borne.area)) is None or actor.id not in area.inside:
        actor.effects = tuple(one for one in actor.effects if one is not borne)
    elif (rounds := area.rounds_for(actor, waits=borne.waits)) != borne.rounds:
        actor.effects = tuple(replace(one, rounds=rounds) if one is borne else one for one in actor.effects)


def admit_newcomers(play: Play) -> None:
    for area in (area for area in play.state.areas if area.everywhere):
        for actor in play.state.on_table():
            if actor.id not in area.inside:
                area.inside += (actor.id,)
                _enter(play, area, actor)


def add_hazard(play: Play, command: commands.AddHazard, *, for_one_fight: bool = False) -> None:
    card = checked(command.card)
    play.insist(all(effect.kind != "status" for effect in card.effects), Why.HAZARD_STATUS)
    inside = play.state.on_table() if command.inside is None else play.present(command.inside)
    footprint = None
    if command.at:
        site, footprint = ground.put_down(play.state, card.footprint, command.at)
        inside = ground.inside(site, footprint, inside)
    damage, others = resisted(card)
    strike = Strike(
        attacker=None,
        name=card.name,
        style="hazard",
        roll=totals.fixed_roll(card.cd),
        defences=card.defences or ("tenacity",),
        damage=damage,
        effects=others,
        tags=card.tags,
        private=card.private,
        secret=card.private,
    )
    area = open_area(
        play, card, strike if card.cd else None, inside, private=card.private, footprint=footprint
    )
    area.everywhere, area.for_one_fight = command.inside is None and not footprint, for_one_fight


def required(play: Play, area_id: int) -> Area:
    if area := play.state.area(area_id):
        return area
    raise Refusal(CommonWhy.GONE)


def _insist_on_the_map(play: Play, area: Area, actor: Actor, *, was_inside: bool) -> None:
    mapped = area.footprint and area.footprint.map and ground.whereabouts(play.state, actor)
    if mapped and was_inside == (actor.id in area.covered):
        why = Why.INSIDE_AREA if was_inside else Why.OUTSIDE_AREA
        play.insist(was_inside == (actor.id in area.inside), why, who=play.who(actor))


def edit_area(play: Play, command: commands.EditArea) -> None:
    area = required(play, command.area)
    before, inside = area.inside, play.present(area.inside if command.inside is None else command.inside)
    if command.rounds is not None:
        require_between(command.rounds, 1, MOST_ROUNDS)
    rounds, area.inside = command.rounds or area.rounds, tuple(actor.id for actor in inside)
    require(set(area.inside) != set(before) or rounds != area.rounds, CommonWhy.NO_CHANGE)
    for actor in play.present([*before, *area.inside]):
        _insist_on_the_map(play, area, actor, was_inside=actor.id in before)
    area.rounds, area.everywhere = rounds, area.everywhere and command.inside is None
    play.emit(
        AreaChanged(
            area.name, "changed", play.named(inside), rounds, secret=ground.is_secret(play.state, area)
        )
    )
    for actor in play.present(before):
        if actor.id not in area.inside:
            _walk_out(play, area, actor)
    for actor in inside:
        if actor.id not in before:
            _enter(play, area, actor)


def end_area(play: Play, command: commands.EndArea) -> None:
    _close(play, required(play, command.area))
