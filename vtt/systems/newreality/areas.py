"""Lasting areas and hazards, and whom they spare (NR-21 to NR-23, NR-28 to NR-30, NR-38, NQ-19, NQ-20)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from vtt.core.errors import Refusal
from vtt.core.play import Slip, checked, require, require_between
from vtt.systems.newreality import commands, contests, effects, harm, totals
from vtt.systems.newreality.cards import MOST_ROUNDS, Effect, EffectCard
from vtt.systems.newreality.events import AreaChanged
from vtt.systems.newreality.play import Play
from vtt.systems.newreality.refusals import Why
from vtt.systems.newreality.state import Actor, Area, State
from vtt.systems.newreality.values import Forced, Strike, Term

MOST_AREAS = 40


def material(card_effects: Iterable[Effect]) -> list[Effect]:
    return [effect for effect in card_effects if effect.material]


def resisted(
    card: EffectCard, normal_damage: Sequence[Term] = ()
) -> tuple[tuple[Term, ...], tuple[Effect, ...]]:
    """What a defence can stop: the damage, and the other effects."""
    damage: list[Term] = []
    others = []
    for effect in (effect for effect in card.effects if not effect.material):
        if effect.kind in ("damage", "normal_damage"):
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
) -> Area:
    require(len(play.state.areas) < MOST_AREAS, Slip.TOO_MANY, limit=MOST_AREAS)
    serial = play.next_id()
    area = Area(
        id=serial,
        name=card.name,
        caster=caster,
        effects=card.effects,
        strike=replace(strike, area=serial) if strike else None,
        rounds=card.rounds or None,
        private=private or play.in_secret,
        inside=tuple(actor.id for actor in inside),
    )
    play.state.areas += (area,)
    play.emit(AreaChanged(area.name, "began", play.named(inside), area.rounds, secret=area.private))
    for actor in inside:
        _expose(play, area, actor, entering=True, forced=forced)
    return area


def _expose(play: Play, area: Area, target: Actor, *, entering: bool, forced: Forced = "") -> None:
    """Damage is defended every round; an area that deals none is resisted once, on entering it."""
    strike = area.strike
    unopposed = material(area.effects) if strike else area.effects
    effects.land(play, target, unopposed, area.name, private=area.private, area=area)
    if strike is None or not target.standing or spares(play.state, play.state.find(area.caster), target):
        return
    threatens = strike.damage or (entering and target.id not in area.immune)
    if threatens and all(waiting.area != area.id for waiting in target.incoming):
        contests.deliver(play, strike, target, forced)


def tick(play: Play) -> None:
    for area in play.state.areas:
        if area.rounds == 1:
            _close(play, area)
        elif area.rounds:
            area.rounds -= 1


def renew(play: Play) -> None:
    for area in play.state.areas:
        for actor in play.state.standing():
            if actor.id in area.inside:
                _expose(play, area, actor, entering=False)


def _close(play: Play, area: Area) -> None:
    play.state.areas = tuple(other for other in play.state.areas if other is not area)
    play.emit(AreaChanged(area.name, "ended", secret=area.private))


def keep_effects(state: State) -> None:
    """An area's effects show its time left, and end for whoever is no longer inside."""
    for area in state.areas:
        present = {actor.id for actor in state.actors if actor.in_play}
        area.inside = tuple(key for key in area.inside if key in present)
    for actor in [actor for actor in state.actors if actor.effects]:
        around = {area.id: area for area in state.areas if actor.id in area.inside}
        actor.effects = tuple(
            replace(lasting, rounds=around[lasting.area].rounds) if lasting.area else lasting
            for lasting in actor.effects
            if not lasting.area or lasting.area in around
        )


def admit_newcomers(play: Play) -> None:
    for area in (area for area in play.state.areas if area.everywhere):
        for actor in play.state.on_table():
            if actor.id not in area.inside:
                area.inside += (actor.id,)
                _expose(play, area, actor, entering=True)


def add_hazard(play: Play, command: commands.AddHazard, *, for_one_fight: bool = False) -> None:
    card = checked(command.card)
    play.insist(all(effect.kind != "status" for effect in card.effects), Why.HAZARD_STATUS)
    inside = play.state.on_table() if command.inside is None else play.present(command.inside)
    damage, others = resisted(card)
    strike = Strike(
        attacker=None,
        name=card.name,
        style="hazard",
        roll=totals.fixed_roll(card.cd),
        defences=card.defences or ("tenacity",),
        damage=damage,
        effects=others,
        private=card.private,
        secret=card.private,
    )
    area = open_area(play, card, strike if card.cd else None, inside, private=card.private)
    area.everywhere, area.for_one_fight = command.inside is None, for_one_fight


def _area(play: Play, area_id: int) -> Area:
    if area := play.state.area(area_id):
        return area
    raise Refusal(Slip.GONE)


def edit_area(play: Play, command: commands.EditArea) -> None:
    area = _area(play, command.area)
    before, inside = area.inside, play.present(area.inside if command.inside is None else command.inside)
    if command.rounds is not None:
        require_between(command.rounds, 1, MOST_ROUNDS)
    rounds, area.inside = command.rounds or area.rounds, tuple(actor.id for actor in inside)
    require(set(area.inside) != set(before) or rounds != area.rounds, Slip.NO_CHANGE)
    area.rounds, area.everywhere = rounds, area.everywhere and command.inside is None
    play.emit(AreaChanged(area.name, "changed", play.named(inside), rounds, secret=area.private))
    for actor in play.present(before):
        if actor.id not in area.inside:
            harm.end_effects(play, actor, lambda lasting: lasting.area == area.id)
    for actor in inside:
        if actor.id not in before:
            _expose(play, area, actor, entering=True)


def end_area(play: Play, command: commands.EndArea) -> None:
    _close(play, _area(play, command.area))
