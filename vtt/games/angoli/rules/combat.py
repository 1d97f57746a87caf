"""Attacks: targets, what the cards must reach, and damage (AQ-6)."""

from vtt.engine.play import require
from vtt.games.angoli.model.cards import Weapon
from vtt.games.angoli.model.events import Attacked
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import skill_of, weapons_of
from vtt.games.angoli.model.state import Actor, Draw, Hero, HouseRules, State
from vtt.games.angoli.rules.play import Play, actor_in, require_able, who
from vtt.games.angoli.rules.scoring import Terms, roll_of, with_extra_hits
from vtt.games.angoli.rules.turns import end_turn
from vtt.games.angoli.rules.wounds import set_hit_points
from vtt.platform.i18n import Text


def opponents(state: State, actor: Actor) -> list[Actor]:
    return state.standing("hero", "ally") if actor.side == "foe" else state.standing("foe")


def take_aim(play: Play, draw: Draw, target: Actor) -> None:
    attacker = play.actor(draw.actor)
    require_able(target)
    require(target is not attacker, Why.SELF_TARGET, who=who(attacker))
    hostile = (attacker.side == "foe") != (target.side == "foe")
    play.insist(hostile, Why.SAME_SIDE, who=who(attacker), target=who(target))
    draw.target = attacker.last_target = target.id


def wielded(hero: Hero) -> Weapon:
    weapons = weapons_of(hero.card)
    return weapons[hero.weapon if hero.weapon < len(weapons) else 0]


def athletics(actor: Actor) -> int:
    return actor.card.athletics + actor.modifier("athletics")


def armour(actor: Actor) -> int:
    return max(0, actor.card.armour + actor.modifier("armour"))


def effort(actor: Actor, cards: int, bonus: int, needs: int) -> Terms:
    """The terms of something that an actor attempts, under their timed effects."""
    if not actor.modifiers:
        return Terms(cards, bonus, needs)
    return Terms(cards + actor.modifier("cards"), bonus + actor.modifier("bonus"), needs)


def attack_terms(state: State, draw: Draw) -> Terms:
    return terms_against(actor_in(state, draw.actor), actor_in(state, draw.target))


def terms_against(attacker: Actor, target: Actor) -> Terms:
    needs = athletics(target)
    if isinstance(attacker, Hero):
        skill = skill_of(attacker.card, wielded(attacker).skill)
        return effort(attacker, max(1, attacker.card.level(skill.suit)), skill.rank, needs)
    return effort(attacker, attacker.card.attack_cards, attacker.card.attack_bonus, needs)


def weapon_of(actor: Actor) -> tuple[Text, int]:
    if isinstance(actor, Hero):
        return wielded(actor).name, wielded(actor).damage
    return actor.card.attack, actor.card.damage


def damage_from(hits: int, base: int, protection: int, rules: HouseRules) -> int:
    return max(rules.minimum_damage, with_extra_hits(base, hits) - protection) if hits else 0


def attack_outcome(state: State, draw: Draw) -> Attacked:
    attacker, target = actor_in(state, draw.actor), actor_in(state, draw.target)
    roll = roll_of(draw, terms_against(attacker, target), state.rules.specials)
    weapon, base = weapon_of(attacker)
    damage = damage_from(roll.hits, base, armour(target), state.rules)
    if roll.hits and draw.given_damage is not None:
        damage = draw.given_damage
    given = draw.given_damage is not None
    return Attacked(
        who(attacker), who(target), weapon, roll, base, armour(target), damage, target.hit_points, given
    )


def resolve_attack(play: Play, draw: Draw) -> None:
    outcome = attack_outcome(play.state, draw)
    attacker, target = play.actor(draw.actor), play.actor(draw.target)
    play.emit(outcome)
    attacker.last_target, target.last_attacker = target.id, attacker.id
    set_hit_points(play, target, target.hit_points - outcome.damage)
    end_turn(play, attacker)
