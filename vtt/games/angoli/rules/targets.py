"""Whom someone attacks when nobody has chosen for them: one answer for Space, solo play and trials."""

from vtt.features.abilities import passives
from vtt.features.abilities.bearers import is_halved
from vtt.features.solo.tactics import Reason, by_focus, by_tactic
from vtt.games.angoli.model.state import Actor, Creature, Hero, State
from vtt.games.angoli.rules import combat, threats


def loses_heart(actor: Actor) -> bool:
    timid = isinstance(actor, Creature) and actor.card.tactic == "flees"
    return timid and is_halved(actor)


def pick(state: State, actor: Actor, enemies: list[Actor]) -> tuple[Actor, Reason]:
    """Those whom the actor cannot hurt are passed over, if there is anyone else."""
    target, reason = among(state, actor, enemies)
    if threats.mean_damage(actor, target, state.rules):
        return target, reason
    exposed = [enemy for enemy in enemies if threats.mean_damage(actor, enemy, state.rules)]
    return among(state, actor, exposed or within_reach(actor, enemies) or enemies)


def within_reach(actor: Actor, enemies: list[Actor]) -> list[Actor]:
    return [enemy for enemy in enemies if not combat.guard_against(actor, enemy).out_of_reach]


def worth_trying(hero: Hero, enemies: list[Actor]) -> list[Actor]:
    """With the weapon in hand, as far as the players know: an immunity counts once it has shown."""

    def fails(enemy: Actor) -> bool:
        guards = passives.guarding(enemy, combat.attack_tags(hero))
        seen = (one for one in guards if not one.source or one.source.key in enemy.memory.shown)
        return any(one.effect.kind == "immune" for one in seen)

    return [enemy for enemy in within_reach(hero, enemies) if not (enemy.guards and fails(enemy))]


def among(state: State, actor: Actor, enemies: list[Actor]) -> tuple[Actor, Reason]:
    if isinstance(actor, Hero):
        return by_focus(enemies, actor.last_target, [hero.last_target for hero in state.heroes])
    return by_tactic(state, actor, enemies)


def default_target(state: State, actor: Actor) -> Actor | None:
    """A creature follows its tactic. A hero keeps to the last one, or joins the others on one foe."""
    enemies = combat.opponents(state, actor)
    if not enemies:
        return None
    if isinstance(actor, Creature):
        return pick(state, actor, enemies)[0]
    taken = [other.last_target for other in state.standing("hero", "ally", "foe")]
    enemies = worth_trying(actor, enemies) or within_reach(actor, enemies) or enemies
    return max(enemies, key=lambda enemy: (enemy.id == actor.last_target, taken.count(enemy.id)))
