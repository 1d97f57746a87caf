"""Attacks: targets, what the cards must reach, and damage (AQ-6)."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from vtt.engine.play import CommonWhy, require
from vtt.features.abilities import passives, triggers
from vtt.features.abilities.bearers import Answers
from vtt.features.abilities.commands import AbilityWhy
from vtt.features.abilities.passives import UNGUARDED, Guard
from vtt.features.abilities.tags import MELEE, has_tag, tag_key
from vtt.games.angoli.model.cards import Weapon
from vtt.games.angoli.model.events import Attacked
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import skill_key, skill_of, weapons_of
from vtt.games.angoli.model.state import Actor, Draw, Hero, HouseRules, State, shift
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.scoring import Terms, roll_of, with_extra_hits
from vtt.games.angoli.rules.turns import end_turn
from vtt.games.angoli.rules.wounds import set_hit_points
from vtt.platform.i18n import Text

F = TypeVar("F", bound=Callable[..., Any])


def by_forms(work: F) -> F:
    """As `by_form`, for a function of an attacker, with the weapon in hand, and a target."""
    known = Answers()

    @wraps(work)
    def kept(attacker: Actor, target: Actor, *about: Hashable) -> Any:
        question = attacker.form, attacker.weapon, target.form, about
        answer = known.get(question, known)
        return known.keep(question, work(attacker, target, *about)) if answer is known else answer

    return cast(F, kept)


def opponents(state: State, actor: Actor) -> list[Actor]:
    return state.sides()[actor.team != "foe"].copy()


def take_aim(play: Play, draw: Draw, target: Actor) -> None:
    attacker = play.actor(draw.actor)
    play.able(target.id)
    if play.state.allied(attacker, target):
        require(target is not attacker, CommonWhy.SELF_TARGET, who=who(attacker))
        play.insist(False, Why.SAME_SIDE, who=who(attacker), target=who(target))
    draw.in_reach = guard_against(attacker, target).out_of_reach
    if draw.in_reach:
        play.insist(False, AbilityWhy.OUT_OF_REACH, who=who(target))
    draw.target = attacker.last_target = target.id


def wielded(hero: Hero) -> Weapon:
    weapons = hero.card.weapons
    if hero.weapon < len(weapons):
        return weapons[hero.weapon]
    return weapons_of(hero.card)[hero.weapon if hero.weapon == len(weapons) else 0]


@lru_cache(maxsize=256)
def _with_implied(tags: tuple[str, ...], skill: str) -> tuple[str, ...]:
    """A firearm needs no tag to fire bullets, and claws need none to be melee."""
    if skill_key(skill) == "shooting":
        return (*(tags or ("bullet",)), "ranged")
    afar = any(has_tag(tags, tag) for tag in ("ranged", "magic", "mental"))
    return (*tags, MELEE) if skill_key(skill) == "melee" and not afar else tags


def attack_tags(actor: Actor) -> tuple[str, ...]:
    if isinstance(actor, Hero):
        weapon = wielded(actor)
        return _with_implied(weapon.tags, weapon.skill)
    return _with_implied(actor.card.tags, "melee")


def blow_tags(attacker: Actor, draw: Draw) -> tuple[str, ...]:
    tags = attack_tags(attacker)
    return tuple(tag for tag in tags if tag_key(tag) != MELEE) if draw.in_reach else tags


@by_forms
def guard_against(attacker: Actor, target: Actor) -> Guard:
    return passives.guard(target, attack_tags(attacker))


def athletics(actor: Actor) -> int:
    return actor.card.athletics + shift(actor, "athletics")


def armour(actor: Actor) -> int:
    return max(0, actor.card.armour + shift(actor, "armour"))


def effort(actor: Actor, cards: int, bonus: int, needs: int) -> Terms:
    """The terms of something that an actor attempts, under their timed effects."""
    return Terms(cards + shift(actor, "cards"), bonus + shift(actor, "bonus"), needs)


def attack_terms(state: State, draw: Draw) -> Terms:
    return terms_against(state.actor(draw.actor), state.actor(draw.target))


@by_forms
def terms_against(attacker: Actor, target: Actor) -> Terms:
    needs = athletics(target)
    if isinstance(attacker, Hero):
        skill = skill_of(attacker.card, wielded(attacker).skill)
        return effort(attacker, max(1, attacker.card.level(skill.suit)), skill.rank, needs)
    return effort(attacker, attacker.card.attack_cards, attacker.card.attack_bonus, needs)


def weapon_of(actor: Actor) -> tuple[Text, int]:
    if isinstance(actor, Hero):
        weapon = wielded(actor)
        return weapon.name, weapon.damage
    return actor.card.attack, actor.card.damage


def damage_from(hits: int, base: int, protection: int, rules: HouseRules, guard: Guard = UNGUARDED) -> int:
    return guard.damage(with_extra_hits(base, hits), protection, rules.minimum_damage) if hits else 0


@by_forms
def _blow(attacker: Actor, target: Actor) -> tuple[Terms, Text, int, int]:
    return terms_against(attacker, target), *weapon_of(attacker), armour(target)


def attack_outcome(state: State, draw: Draw) -> Attacked:
    attacker, target = state.actor(draw.actor), state.actor(draw.target)
    terms, weapon, base, protection = _blow(attacker, target)
    roll, guard = roll_of(draw, terms, state.rules.specials), UNGUARDED
    if draw.given_damage is not None:
        damage = draw.given_damage if roll.hits else 0
    else:
        if target.guards:
            guard = passives.guard(target, blow_tags(attacker, draw))
        damage = damage_from(roll.hits, base, protection, state.rules, guard)
    given = draw.given_damage is not None
    return Attacked(
        attacker.who, target.who, weapon, roll, base, protection, damage, target.hit_points, given, guard
    )


def resolve_attack(play: Play, draw: Draw) -> None:
    outcome = attack_outcome(play.state, draw)
    attacker, target = play.state.actor(draw.actor), play.state.actor(draw.target)
    play.emit(outcome)
    attacker.last_target, target.last_attacker = target.id, attacker.id
    if outcome.roll.hits and play.state.has_specials():
        tags = blow_tags(attacker, draw)
        # Typed damage is final, so it gets through an immunity.
        overruled = outcome.damage_given and outcome.damage and passives.guard(target, tags).immune
        triggers.struck(play, attacker, target, () if overruled else tags, hits=outcome.roll.hits)
    if outcome.damage:
        set_hit_points(play, target, target.hit_points - outcome.damage)
    if not passives.attacks_again(attacker):
        end_turn(play, attacker)
