"""What a move is, once the sheet has filled in its blanks, and which moves someone has."""

from collections.abc import Sequence

from msgspec import Struct

from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, pick
from vtt.features.abilities import passives
from vtt.features.abilities.bearers import by_card, by_form
from vtt.games.newreality.model import hands
from vtt.games.newreality.model.cards import (
    CreatureCard,
    Effect,
    ItemCard,
    Power,
    Sheet,
    Slot,
    StatusCard,
    Style,
    Weapon,
)
from vtt.games.newreality.model.skills import BASIC_STYLES, DEFENCES, kind_of_style, rank_in
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.statuses import status_named
from vtt.games.newreality.model.values import HouseRules, Move, Roll, Term
from vtt.games.newreality.rules import totals


def power_of(actor: Actor, move: Move) -> Power | None:
    if move.talent is not None:
        key = move.talent if isinstance(move.talent, str) else str(actor.by_id(move).talent)
        if talent := actor.card.talents_by_id.get(key):
            return talent
        raise Refusal(CommonWhy.GONE)
    if move.item is not None:
        return pick(actor.sheet.items if actor.sheet else (), move.item).card
    return None


def weapon_of(actor: Actor, move: Move) -> Weapon | None:
    return None if move.weapon is None else pick(actor.sheet.weapons if actor.sheet else (), move.weapon)


def _skill_at(sheet: Sheet, style: Style) -> int:
    return sheet.score(totals.statistic_of_attack(style)) + rank_in(sheet, style)


def _close_style(sheet: Sheet) -> Style:
    return "brawl" if _skill_at(sheet, "brawl") > _skill_at(sheet, "melee") else "melee"


@by_card
def style_of(actor: Actor, move: Move) -> Style:
    card = actor.card
    if power := power_of(actor, move):
        style = move.style or power.attack or ("ranged" if isinstance(power, ItemCard) else "magic")
        return (
            _close_style(card) if style == "melee" and not move.style and isinstance(card, Sheet) else style
        )
    if move.style:
        return move.style
    if isinstance(card, CreatureCard):
        return card.attack_kind
    weapon = weapon_of(actor, move)
    return weapon.kind if weapon and weapon.kind != "melee" else _close_style(card)


@by_card
def weapons_used(actor: Actor, move: Move) -> Sequence[Weapon]:
    """Those that add to its damage, counting one that it draws on the way."""
    if actor.sheet is None or move.unarmed or move.item is not None:
        return []
    if move.weapon is not None:
        return hands.used_with(actor.sheet.weapons, move.weapon)
    return hands.best_of_kind(actor.sheet.weapons, kind_of_style(style_of(actor, move)))


@by_form
def normal_damage(actor: Actor, move: Move) -> tuple[Term, ...]:
    return tuple(totals.normal_damage(actor, style_of(actor, move), weapons_used(actor, move)))


@by_card
def tags_of(actor: Actor, move: Move) -> tuple[str, ...]:
    """Its kind, its card's tags, and those of whatever deals its Normal Damage."""
    power, kind = power_of(actor, move), kind_of_style(style_of(actor, move))
    tags = (kind, *(power.tags if power else ()))
    if power and not any(effect.kind == "normal_damage" for effect in power.effects):
        return tags
    if isinstance(actor.card, CreatureCard):
        return tags + actor.card.tags if kind == actor.card.attack_kind else tags
    return (*tags, *(tag for weapon in weapons_used(actor, move) for tag in weapon.tags))


def guard_against(actor: Actor, move: Move, target: Actor) -> passives.Guard:
    return passives.guard(target, tags_of(actor, move)) if target.guards else passives.UNGUARDED


def attack_bonus(state: State, actor: Actor, move: Move) -> Roll:
    """All of the attack roll but its die; the whole of it for a mob, or a power with a CD."""
    return _attack_bonus(actor, move, state.rules)


@by_form
def _attack_bonus(actor: Actor, move: Move, rules: HouseRules) -> Roll:
    power, style = power_of(actor, move), style_of(actor, move)
    if power and power.cd:
        return totals.fixed_roll(power.cd)
    skill = power.skill if power and power.skill else "" if style == "mental" else style
    roll = totals.bonus_of(actor, skill, "attacks", totals.statistic_of_attack(style), rules)
    return totals.with_term(roll, "bonus", power.bonus) if power and power.bonus else roll


def defences_against(actor: Actor, move: Move) -> tuple[str, ...]:
    power = power_of(actor, move)
    return (power.defences if power else ()) or DEFENCES[kind_of_style(style_of(actor, move))]


def benefits(table: tuple[StatusCard, ...], effect: Effect) -> bool:
    if effect.kind == "status":
        return status_named(table, effect.status).positive
    if effect.kind in ("modifier", "boost"):
        return effect.amount >= 0
    return effect.kind in ("heal", "cleanse", "wake", "revive", "shield", "regeneration")


class Nature(Struct, frozen=True):
    """What a power is, which depends on a campaign's statuses."""

    statuses: tuple[StatusCard, ...]
    helpful: bool
    slot: Slot
    # What it does, with each status taken apart.
    kinds: frozenset[str]


def nature_of(state: State, power: Power) -> Nature:
    known: Nature | None = power.__dict__.get("nature")
    if known is None or known.statuses is not state.statuses:
        known = power.__dict__["nature"] = _nature(state.statuses, power)
    return known


def _nature(table: tuple[StatusCard, ...], power: Power) -> Nature:
    # Of a card with no effects, only its `attack` or `cd` can tell.
    helpful = bool(power.effects) or not (power.attack or power.cd)
    helpful = power.target == "self" or (helpful and all(benefits(table, one) for one in power.effects))
    kinds = set[str]()
    for effect in power.effects:
        parts = status_named(table, effect.status).effects if effect.kind == "status" else (effect,)
        kinds.update(part.kind for part in parts)
    slot = power.slot or ("extra" if isinstance(power, ItemCard) and helpful else "main")
    return Nature(table, helpful, slot, frozenset(kinds))


def is_helpful(state: State, power: Power | None) -> bool:
    """It needs no roll."""
    return power is not None and nature_of(state, power).helpful


def can_be_resisted(power: Power | None) -> bool:
    return not (power and power.effects and all(effect.material for effect in power.effects))


def needs_die(state: State, actor: Actor, move: Move) -> bool:
    power = power_of(actor, move)
    rolls = actor.sheet is not None and not (power and power.cd)
    return rolls and can_be_resisted(power) and not is_helpful(state, power)


def reaches_many(power: Power | None) -> bool:
    return power is not None and power.target in ("several", "area")


def slot_of(state: State, power: Power | None) -> Slot:
    return nature_of(state, power).slot if power else "main"


@by_card
def basic_moves(actor: Actor) -> Sequence[Move]:
    """The best first, judged by the sheet alone. A sheathed weapon is drawn on the way."""
    if (sheet := actor.sheet) is None:
        return [Move()]
    armed = [
        Move(style, weapon=index)
        for index, weapon in enumerate(sheet.weapons)
        for style in BASIC_STYLES
        if weapon.kind == kind_of_style(style)
    ]
    bare = [Move("melee", unarmed=True), Move("brawl", unarmed=True)]
    if not any(weapon.kind == "magic" for weapon in sheet.weapons):
        bare.append(Move("magic"))

    held = hands.in_hand(sheet.weapons)

    def worth(move: Move) -> tuple[bool, int]:
        strength = _skill_at(sheet, style_of(actor, move)) + hands.damage_of(weapons_used(actor, move))
        return move.weapon is None or move.weapon in held, strength

    return sorted(armed + bare, key=worth, reverse=True)


@by_card
def powers(actor: Actor) -> Sequence[tuple[Move, Power]]:
    talents = ((Move(talent=key), card) for key, card in actor.card.talents_by_id.items())
    items = ((Move(item=n), stack.card) for n, stack in enumerate(actor.sheet.items if actor.sheet else ()))
    return [*talents, *items]


def all_moves(actor: Actor) -> list[Move]:
    return [*basic_moves(actor), *(move for move, _power in powers(actor))]
