"""When an automatic player takes up a reaction, an action or a weakness."""

from fractions import Fraction

from vtt.features.abilities import passives
from vtt.features.abilities.bearers import is_halved
from vtt.features.abilities.firing import Choice
from vtt.features.solo.tactics import LIKELY
from vtt.games.newreality.model.cards import AbilityEffect
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.statuses import LOST_TURN, status_named
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import moves, threats, totals
from vtt.games.newreality.rules.abilities import ABILITIES, USUAL_SKILL
from vtt.games.newreality.rules.chances import hit_chance

# In a round. Two who strike back by choice would otherwise answer each other for ever.
MOST_CHOICES = 40
# In points of damage: an effect that lasts, and someone's whole turn.
LASTING_WORTH, TURN_WORTH = 5, 10
# A weakness is worth a turn against what would take more than this many blows to fell.
LONG_FIGHT = 3


def choices(state: State) -> list[Choice]:
    return ABILITIES.choices(state) if state.fight and state.fight.choices < MOST_CHOICES else []


def reaction(state: State, offered: list[Choice]) -> Choice | None:
    return next((one for one in offered if not one.takes_turn and _pays(state, one)), None)


def _pays(state: State, choice: Choice) -> bool:
    if not choice.ability.has("take_blow"):
        return _worth(state, choice, choice.due.actor) > 0
    guard, victim = choice.due.actor, choice.due.victims[0]
    fitter = guard.hit_points * victim.card.hit_points > victim.hit_points * guard.card.hit_points
    return fitter and (not guard.is_hero or is_halved(victim))


def instead_of_attacking(
    state: State, actor: Actor, offered: list[Choice], enemies: list[Actor]
) -> Choice | None:
    useful = [(worth, one) for one in offered if one.takes_turn and (worth := _worth(state, one, actor)) > 0]
    if not useful or not enemies:
        return None
    blows = (threats.damage_to(actor, move, enemy) for move in moves.basic_moves(actor) for enemy in enemies)
    blow = max(blows) * passives.attacks_of(actor)
    for worth, choice in sorted(useful, key=lambda entry: -entry[0]):
        if blow and not actor.is_hero and chance_of_weakness(state, actor, choice) < LIKELY:
            continue
        if worth > blow or _opens_the_way(state, choice, blow) or choice.ability.once == "fight":
            return choice
    return None


def chance_of_weakness(state: State, actor: Actor, choice: Choice) -> Fraction:
    if not choice.ability.check:
        return Fraction(1)
    if actor.sheet:
        total = totals.check_bonus(state, actor, choice.ability.skill or USUAL_SKILL)
    else:
        total = moves.attack_bonus(state, actor, Move())
    # A check succeeds on an equal total, which an attack on a CD does not (NQ-4).
    return hit_chance(total, totals.fixed_roll(choice.ability.check - 1), state.rules)


def _opens_the_way(state: State, choice: Choice, blow: int) -> bool:
    """Every other round, and one hero only, so that somebody is left to strike."""
    fight = state.fight
    tough = choice.ability.when == "weakness" and choice.due.actor.hit_points > LONG_FIGHT * blow
    return bool(tough and fight and fight.round % 2 and not fight.choices)


def _worth(state: State, choice: Choice, chooser: Actor) -> int:
    worth = 0
    for effect in choice.ability.effects:
        if effect.kind == "summon":
            own = sum(state.allied(chooser, one) for one in state.standing())
            outnumbered = 2 * own <= len(state.standing())
            worth += TURN_WORTH * effect.amount * (outnumbered or choice.ability.once == "fight")
            continue
        for target in ABILITIES.targets(state, choice.due):
            good = _good_for(state, effect, choice, target)
            # A weakness is bad for its owner, and so is a bare name for an enemy.
            if good is None or (good and choice.ability.when == "weakness" and target is choice.due.actor):
                worth += abs(good or LASTING_WORTH)
            else:
                worth += good if state.allied(chooser, target) else -good
    return worth


def _good_for(state: State, effect: AbilityEffect, choice: Choice, target: Actor) -> int | None:
    """Below zero it harms, and at zero it changes nothing. A condition with no numbers may do either."""
    match effect.kind:
        case "damage":
            guard = passives.guard(target, (effect.tag,) if effect.tag else ())
            return -guard.damage(effect.amount, passives.total(target, "armour"))
        case "heal":
            return 2 * effect.amount * is_halved(target)
        case "flee":
            return target.hit_points if target is choice.due.actor and is_halved(target) else -TURN_WORTH
        case "cleanse":
            return LASTING_WORTH * any(one.status and not one.status.positive for one in target.effects)
        case "lose_turn" | "ambush":
            return 0 if target.bears(LOST_TURN) else -TURN_WORTH
    name = effect.name or choice.due.held.name_for(choice.due.actor)
    if (name and target.bears(name)) or any(one.source == name for one in target.effects):
        return 0
    if effect.kind == "condition" and not effect.change:
        return None
    if effect.kind == "status":
        helps = status_named(state.statuses, effect.status).positive
    else:
        harms = ("lasting_damage", "vulnerable", "ignore_armour", "taunted", "controlled")
        helps = effect.kind not in harms and effect.amount > 0
    return LASTING_WORTH if helps else -LASTING_WORTH
