"""What an ability that is someone's choice is worth, in Hit Points: for Space, solo play and trials."""

from vtt.features.abilities import passives
from vtt.features.abilities.firing import Choice
from vtt.features.solo.tactics import LIKELY
from vtt.games.angoli.model.cards import TIMED_KINDS, AbilityEffect, CreatureCard
from vtt.games.angoli.model.state import Actor, Hero, State
from vtt.games.angoli.rules import combat, draws, threats
from vtt.games.angoli.rules.abilities import ABILITIES
from vtt.platform.i18n import spellings

# No effect is counted for more rounds than this, and nobody summons into a larger crowd.
_HORIZON, _CROWD = 3, 8
_GUARDS = {"immune": 1, "vulnerable": -1, "ignore_armour": -1, "attacks": 2}


def _threat(state: State, actor: Actor, enemy: Actor) -> float:
    """What a turn of attacks would do, as the actor is armed."""
    return threats.mean_damage(actor, enemy, state.rules) * passives.attacks_of(actor)


def _named(effect: AbilityEffect, target: Actor) -> float:
    """A condition is as bad as the abilities that it switches off are good."""
    if target.bears(effect.name):
        return 0
    rounds, name = min(effect.rounds or _HORIZON, _HORIZON), spellings(effect.name)
    stopped = [one for one in passives.held(target) if name & spellings(one.ability.unless_condition)]
    switched_off = sum(one.ability.when != "weakness" for one in stopped)
    return rounds * ((effect.amount if effect.change else 0) - 2 * switched_off)


def _gain(state: State, effect: AbilityEffect, target: Actor, chooser: Actor) -> float:
    """To the target. It is below zero for what harms them."""
    if isinstance(effect.card, CreatureCard):
        room = sum(state.allied(one, target) for one in state.standing("hero", "ally", "foe")) < _CROWD
        return room * effect.amount * effect.card.hit_points / 2
    match effect.kind:
        case "damage":
            return -min(target.hit_points, passives.guard(target, [effect.tag]).damage(effect.amount))
        case "heal":
            return min(effect.amount, target.card.hit_points - target.hit_points)
        case "nerve":
            return min(effect.amount, target.card.nerve - target.nerve) if isinstance(target, Hero) else 0
        case "horror":
            return -2 * isinstance(target, Hero)
        case "lose_turn":
            held = target.just_held or target.lost_turns
            return 0 if held else -effect.amount * _threat(state, target, chooser)
        case "flee":
            return -target.hit_points
        case "condition":
            return _named(effect, target)
        case kind if kind in TIMED_KINDS:
            again = any(one.kind == kind and one.amount == effect.amount for one in target.modifiers)
            return 0 if again else effect.amount * min(effect.rounds or 1, _HORIZON) / 2
    again = any((one.kind, one.tag) == (effect.kind, effect.tag) for one in target.memory.conditions)
    return 0 if again else _GUARDS.get(effect.kind, 0) * min(effect.rounds or _HORIZON, _HORIZON)


def _worth(state: State, choice: Choice) -> float:
    """To whoever chooses it."""
    owner, ability, worth = choice.due.actor, choice.ability, 0.0
    chooser = choice.due.attacker if ability.when == "weakness" else owner
    targets = ABILITIES.targets(state, choice.due)
    for effect in ability.effects:
        gained = 0.0
        for target in [owner] if isinstance(effect.card, CreatureCard) else targets:
            gain = _gain(state, effect, target, chooser)
            gained += gain if state.allied(target, chooser) else -gain
        worth += gained
    if worth > 0 and ability.check:
        chance = threats.chance_of_check(choice.due.attacker, ability.skill, ability.check, state.rules)
        long_shot = chance < LIKELY and not isinstance(chooser, Hero) and _threat(state, chooser, owner)
        worth *= 0 if long_shot else chance
    return worth


def _shields(state: State, choice: Choice) -> bool:
    """A blow that would hurt is taken by someone who is better off, or by an ally for a hero."""
    guard, friend, draw = choice.due.actor, choice.due.victims[0], state.draw
    if not (draw and draws.is_complete(state, draw) and combat.attack_outcome(state, draw).damage):
        return False
    return bool(guard.hit_points > friend.hit_points or (guard.side, friend.side) == ("ally", "hero"))


def reactions(state: State) -> list[Choice]:
    """Those that are worth making now."""
    offered = ABILITIES.reactions(state)
    return offered and [one for one in offered if _pays(state, one)]


def _pays(state: State, choice: Choice) -> bool:
    return _shields(state, choice) if choice.due.held.takes_blow else _worth(state, choice) > 0


def instead_of_attacking(state: State, actor: Actor) -> Choice | None:
    """The action or the weakness that does more than the attacks would. One that can be used once is."""
    if not (choices := ABILITIES.for_the_turn(state, actor)):
        return None
    worths = [_worth(state, choice) for choice in choices]
    if (worth := max(worths)) <= 0:
        return None
    best = choices[worths.index(worth)]
    if best.ability.when == "action" and best.ability.once == "fight":
        return best
    enemies = [best.due.actor] if best.ability.when == "weakness" else combat.opponents(state, actor)
    blow = max([max(threats.by_weapon(actor, enemy, state.rules)) for enemy in enemies], default=0)
    return None if blow * passives.attacks_of(actor) >= worth else best
