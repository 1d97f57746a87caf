"""Making a move: a basic attack, a talent or an item."""

from typing import Any

from msgspec.structs import replace

from vtt.engine.play import CommonWhy, require
from vtt.features.abilities import passives, triggers
from vtt.features.abilities.bearers import by_card
from vtt.features.abilities.commands import AbilityWhy
from vtt.features.abilities.tags import MELEE, tag_key
from vtt.features.maps.footprint import Footprint
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import ItemCard, Power, TalentCard
from vtt.games.newreality.model.events import AlliesEndangered, Used
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.skills import kind_of_style
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Adjustment, Move, Strike
from vtt.games.newreality.rules import (
    areas,
    compulsion,
    contests,
    downtime,
    effects,
    fights,
    ground,
    ground_aim,
    harm,
    moves,
    roster,
    slots,
    targeting,
    totals,
    turns,
)
from vtt.games.newreality.rules.play import Play


def allies_endangered(state: State, actor: Actor, move: Move, targets: list[Actor]) -> list[Actor]:
    if moves.is_helpful(state, moves.power_of(actor, move)):
        return []
    return [
        other for other in targets if state.allied(actor, other) and not areas.spares(state, actor, other)
    ]


def perform(play: Play, actor: Actor, move: Move, command: commands.Attack) -> None:
    state, move = play.state, actor.by_id(move)
    power = moves.power_of(actor, move)
    helpful = moves.is_helpful(state, power)
    targets = _targets(play, actor, move, command.targets)
    meant, footprint = targets, None
    if state.atlas.open:
        targets, footprint = _on_the_map(play, actor, move, targets, only=command.only)
    if footprint:
        # The next area is not to be aimed at a friend whom this one caught.
        meant = [other for other in targets if not state.allied(actor, other)][:1]
    adjustment = play.take_adjustment(command.adjustment)
    if not helpful:
        fights.begin_by_aggression(play, actor)
        actor.targets = tuple(target.id for target in meant)
        for fighter in (actor, *targets) if state.fight else ():
            fighter.engaged = True
    with play.secrecy(adjustment.secret):
        _pay(play, actor, move)
        if power and power.hours and not state.fight:
            downtime.pass_time(play, commands.PassTime(hours=power.hours))
        if allies := allies_endangered(state, actor, move, targets):
            play.emit(AlliesEndangered(play.named(allies), secret=_is_private(power, command)))
        if power and helpful:
            _help(play, actor, move, power, targets, command, adjustment, footprint)
        else:
            _assail(play, actor, move, targets, command, adjustment, footprint)
        if power:
            with play.secrecy(_is_private(power, command)):
                triggers.used(play, actor, power, targets)
    if power:
        _use_up(play, actor, move, power)
    turn = state.fight.turn if state.fight else None
    if turn and turn.actor == actor.id and not helpful and moves.slot_of(state, power) == "main":
        turn.again, turn.diverted = passives.attacks_again(actor), ""
    if (
        command.end_turn
        and turns.current_actor(state) is actor
        and turns.main_spent(state)
        and not _may_walk_on(state, actor)
    ):
        turns.close_turn(play, actor)


def _on_the_map(
    play: Play, actor: Actor, move: Move, targets: list[Actor], *, only: bool
) -> tuple[list[Actor], Footprint | None]:
    """Not in `is_allowed`, so that a move out of range is refused rather than swapped in silence."""
    cover = targeting.cover(play.state, actor, move, targets, only=only)
    for fault in cover.faults:
        play.insist(False, fault.code, **fault.values)
    if actor.placed and actor.placed.move == move:
        actor.placed = None
    return cover.targets, cover.footprint


def _may_walk_on(state: State, actor: Actor) -> bool:
    """On a map the metres that are left can be spent after the attack (NR-57)."""
    turn = turns.current_turn(state) if ground.whereabouts(state, actor) else None
    return turn is not None and slots.can_move(actor) and slots.metres_left(actor, turn) >= 1


def is_allowed(state: State, actor: Actor, move: Move, targets: tuple[str, ...]) -> bool:
    """A dry run that stops before the roll."""

    def prepare(play: Play) -> None:
        user = play.able(actor.id)
        _targets(play, user, move, targets)
        _pay(play, user, move)

    power = moves.power_of(actor, move)
    crowded = power is not None and power.lasts and len(state.areas) >= areas.MOST_AREAS
    return not crowded and not Play.refusal_in(state, prepare)


def _targets(play: Play, actor: Actor, move: Move, asked: tuple[str, ...]) -> list[Actor]:
    state, power = play.state, moves.power_of(actor, move)
    for_self = power is not None and power.target == "self"
    targets = play.present(asked) if asked and not for_self else targeting.default_targets(state, actor, move)
    compelled = _insist_on_compulsion(play, actor, power, targets)
    # On a map it may be thrown at ground that looks empty.
    blind = not targets and ground_aim.footprints(state, actor, move, ())
    require(targets or blind or (power and power.lasts), CommonWhy.NO_TARGET)
    play.insist(len(targets) <= 1 or moves.reaches_many(power), Why.ONE_TARGET)
    if power and power.target == "area":
        return targets
    for target in targets:
        if power and moves.is_helpful(state, power):
            _check_patient(play, power, target)
            continue
        play.able(target.id)
        if state.allied(actor, target):
            require(target is not actor, CommonWhy.SELF_TARGET, who=play.who(actor))
            # Talents and items can hurt the party; a basic attack is for enemies.
            fair = compelled or (power and state.rules.friendly_fire)
            play.insist(fair, Why.SAME_PARTY, who=play.who(actor), target=play.who(target))
        if moves.guard_against(actor, move, target).out_of_reach:
            play.insist(False, AbilityWhy.OUT_OF_REACH, who=play.who(target))
    return targets


def _insist_on_compulsion(play: Play, actor: Actor, power: Power | None, targets: list[Actor]) -> bool:
    """Whether the attacker has no choice of target. Help that leaves the Main action free is allowed."""
    state = play.state
    guard, compelled = compulsion.stepped_in(state, actor), compulsion.compulsion_of(state, actor)
    if not (guard or compelled):
        return False
    helpful = moves.is_helpful(state, power)
    if guard and not helpful:
        play.insist(guard in targets, Why.DIVERTED, who=play.who(guard))
    elif compelled and not compelled.targets:
        play.insist(False, Why.DENIED, who=play.who(actor), status=compelled.name)
    elif compelled and not (helpful and moves.slot_of(state, power) != "main"):
        obeys = not helpful and any(target in compelled.targets for target in targets)
        target = play.who(compelled.targets[0])
        play.insist(obeys, Why.COMPELLED, name=compelled.name, who=play.who(actor), target=target)
    return True


def _check_patient(play: Play, power: Power, target: Actor) -> None:
    """Keeps an item from being wasted on someone it can do nothing for."""
    kinds, who = {effect.kind for effect in power.effects}, play.who(target)
    if "revive" in kinds:
        require(target.condition == "dead", Why.NOT_DEAD, who=who)
    elif kinds == {"wake"}:
        require(target.condition == "ko", Why.NOT_KNOCKED_OUT, who=who)
    else:
        require(harm.can_be_healed(target), Why.PAST_HELP, who=who)
        require(target.standing or kinds & {"heal", "wake"}, CommonWhy.DOWN, who=who)


def _pay(play: Play, actor: Actor, move: Move) -> None:
    state, power, style = play.state, moves.power_of(actor, move), moves.style_of(actor, move)
    if move.weapon is not None and (weapon := moves.weapon_of(actor, move)):
        require(weapon.kind == kind_of_style(style), Why.WRONG_WEAPON, weapon=weapon.name)
        slots.take_in_hand(play, actor, move.weapon)
    if power is None:
        if actor.sheet and style in ("mental", "ranged"):
            play.insist(style != "mental", Why.NEEDS_TALENT)
            armed = style != "ranged" or moves.weapons_used(actor, move)
            play.insist(armed, Why.NEEDS_WEAPON, who=play.who(actor))
        slots.spend(play, actor, "main", basic=True)
        slots.insist_allowed(play, actor, kind_of_style(style))
        return
    nature, item = moves.nature_of(state, power), power if isinstance(power, ItemCard) else None
    if power.hours:
        play.insist(not state.fight, Why.TAKES_HOURS, name=power.name)
    slots.spend(play, actor, nature.slot, potion=bool(item and item.potion))
    slots.insist_allowed(play, actor, "items" if item else "talents")
    if not nature.helpful:
        slots.insist_allowed(play, actor, kind_of_style(style))
    if move.talent is not None and state.fight:
        ready = dict(actor.cooldowns).get(move.talent, 0)
        play.insist(ready <= state.fight.round, Why.COOLING_DOWN, name=power.name, round=ready)


def _use_up(play: Play, actor: Actor, move: Move, power: Power) -> None:
    if isinstance(power, TalentCard) and move.talent is not None and power.cooldown and play.state.fight:
        ready = {move.talent: play.fight.round + power.cooldown + 1}
        actor.cooldowns = tuple((dict(actor.cooldowns) | ready).items())
    if isinstance(power, ItemCard) and move.item is not None and power.single_use:
        actor.card = _one_fewer(actor, move.item)
    # Space repeats an attack, but should not empty a bag or cast one buff for ever.
    repeats = moves.slot_of(play.state, power) == "main" and not moves.is_helpful(play.state, power)
    if actor.move and (actor.move.item is not None or (actor.move == move and not repeats)):
        actor.move = None


@by_card
def _one_fewer(actor: Actor, place: int) -> Any:
    """The same card in every trial fight, so that what is known of it is not worked out again."""
    return roster.without_one(actor.card, place)


def _is_private(power: Power | None, command: commands.Attack) -> bool:
    return command.private or (power is not None and power.private)


def _strike(
    play: Play,
    actor: Actor,
    move: Move,
    command: commands.Attack,
    adjustment: Adjustment,
    origin: Footprint | None,
) -> Strike:
    power, style = moves.power_of(actor, move), moves.style_of(actor, move)
    die = play.face(command.die) if actor.sheet and not (power and power.cd) else None
    normal = moves.normal_damage(actor, move)
    damage, others = areas.resisted(power, normal) if power else (normal, ())
    return Strike(
        attacker=play.who(actor),
        name=power.name if power else "",
        style=style,
        roll=totals.finished(moves.attack_bonus(play.state, actor, move), die, adjustment),
        defences=moves.defences_against(actor, move),
        damage=damage,
        effects=others,
        tags=() if moves.is_helpful(play.state, power) else moves.tags_of(actor, move),
        thrown=power if isinstance(power, ItemCard) and power.abilities else None,
        origin=origin if any(effect.shoves for effect in others) else None,
        private=_is_private(power, command),
        secret=adjustment.secret,
    )


def _help(
    play: Play,
    actor: Actor,
    move: Move,
    power: Power,
    targets: list[Actor],
    command: commands.Attack,
    adjustment: Adjustment,
    footprint: Footprint | None,
) -> None:
    """No roll, unless a target refuses it."""
    private = _is_private(power, command)
    origin = footprint or ground.origin_at(play.state, actor)
    unwilling = [t for t in targets if t.id in command.refused_by and t.standing and t is not actor]
    willing = [target for target in targets if target not in unwilling]
    play.emit(Used(play.who(actor), power.name, play.named(targets), secret=private))
    if power.lasts:
        areas.open_area(play, power, None, willing, caster=actor.id, private=private, footprint=footprint)
    else:
        for target in willing:
            effects.land(play, target, power.effects, power.name, private=private, origin=origin)
    if unwilling:
        strike = _strike(play, actor, move, command, adjustment, origin)
        for target in unwilling:
            contests.deliver(play, strike, target, adjustment.forced)


def _assail(
    play: Play,
    actor: Actor,
    move: Move,
    targets: list[Actor],
    command: commands.Attack,
    adjustment: Adjustment,
    footprint: Footprint | None,
) -> None:
    """One roll stands against every target."""
    power = moves.power_of(actor, move)
    private = _is_private(power, command)
    origin = footprint or ground.origin_at(play.state, actor)
    strike = _strike(play, actor, move, command, adjustment, origin) if moves.can_be_resisted(power) else None
    if power and (strike is None or moves.reaches_many(power)):
        play.emit(Used(play.who(actor), power.name, play.named(targets), secret=private))
    if power and power.lasts:
        areas.open_area(
            play,
            power,
            strike,
            targets,
            caster=actor.id,
            private=private,
            forced=adjustment.forced,
            footprint=footprint,
        )
        return
    for target in targets:
        if power:
            effects.land(
                play,
                target,
                areas.material(power.effects),
                power.name,
                private=private,
                tags=power.tags,
                by=actor.id,
                origin=origin,
            )
        spared = power and power.target == "area" and areas.spares(play.state, actor, target)
        if strike and target.standing and not spared:
            contests.deliver(play, _reaching(strike, power, target), target, adjustment.forced)


def _reaching(strike: Strike, power: Power | None, target: Actor) -> Strike:
    """A blow aimed at someone out of reach has had the master's leave, and so it can land."""
    if (power and power.target == "area") or not passives.guard(target, strike.tags).out_of_reach:
        return strike
    return replace(strike, tags=(*(tag for tag in strike.tags if tag_key(tag) != MELEE), "allowed"))
