"""Hit points, shields, K.O., death and the way back (NQ-21, NQ-25)."""

import datetime
from collections.abc import Callable, Sequence
from itertools import filterfalse

from msgspec.structs import replace

from vtt.features.abilities import passives, triggers
from vtt.games.newreality.model.events import ConditionChanged, EffectEnded, HitPointsChanged, Revived
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.model.values import Condition, Lasting, Term, sum_of
from vtt.games.newreality.rules import modifiers
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import N_, Text, in_every_language

FORGOTTEN_SPAN = datetime.timedelta(hours=24)


def end_effects(play: Play, actor: Actor, ending: Callable[[Lasting], object]) -> None:
    for lasting in filter(ending, actor.effects):
        play.emit(EffectEnded(play.who(actor), lasting, secret=lasting.private))
    actor.bear(filterfalse(ending, actor.effects))


def absorb(actor: Actor, damage: int) -> tuple[Term, ...]:
    """Drains each shield's pool for this round, and says how much each took."""
    taken: list[Term] = []
    for shield, part in modifiers.in_force(actor, "shield"):
        amount = min(damage + sum_of(taken), part.amount - shield.absorbed)
        if amount > 0:
            drained = replace(shield, absorbed=shield.absorbed + amount)
            actor.effects = tuple(drained if lasting is shield else lasting for lasting in actor.effects)
            taken.append(replace(modifiers.as_term(shield, -amount), kind="shield"))
    return tuple(taken)


def softened(actor: Actor, damage: int, tags: Sequence[str]) -> tuple[Term, ...]:
    """All that changes a blow's damage on its way in: immunity, vulnerability, armour, then shields."""
    if not (damage and actor.steady):
        return absorb(actor, damage)
    guard = passives.guard(actor, tags)
    if guard.immune:
        return (Term("named", -damage, in_every_language(N_("Immune"))),)
    terms = [Term("named", damage, in_every_language(N_("Vulnerable")))] if guard.vulnerable else []
    if guard.ignore_armour:
        return tuple(terms)
    for armour in modifiers.steady_terms(actor, "armour"):
        terms.append(replace(armour, amount=-min(armour.amount, damage + sum_of(terms))))
    return (*terms, *absorb(actor, damage + sum_of(terms)))


def set_condition(play: Play, actor: Actor, condition: Condition) -> None:
    if condition != actor.condition:
        actor.condition = condition
        actor.died = play.state.now if condition == "dead" else None
        play.emit(ConditionChanged(play.who(actor), condition))


def set_hit_points(play: Play, actor: Actor, value: int) -> None:
    """No amount of damage kills (NQ-24)."""
    actor.hit_points = max(0, min(value, actor.card.hit_points))
    if actor.hit_points:
        set_condition(play, actor, "standing")
    elif actor.standing:
        set_condition(play, actor, "ko" if actor.sheet else "defeated")


def lose(play: Play, actor: Actor, damage: int) -> None:
    if damage:
        if actor.effects:
            end_effects(play, actor, lambda lasting: lasting.status and lasting.status.ends_on == "damage")
        set_hit_points(play, actor, actor.hit_points - damage)


def hurt(
    play: Play,
    actor: Actor,
    amount: int,
    source: Text,
    tags: Sequence[str] | None = None,
    by: Actor | None = None,
) -> None:
    """Damage that nobody defends against. With `tags`, even none, it is a blow, which abilities notice."""
    if actor.standing and amount > 0:
        shields = absorb(actor, amount) if tags is None else softened(actor, amount, tags)
        damage, before = amount + sum_of(shields), actor.hit_points
        play.emit(HitPointsChanged(play.who(actor), source, before, max(0, before - damage), shields))
        if tags is not None:
            triggers.struck(play, by, actor, tags, attack=False)
        lose(play, actor, damage)


def can_be_healed(actor: Actor) -> bool:
    return actor.condition in ("standing", "ko")


def heal(play: Play, actor: Actor, amount: int, source: Text) -> None:
    after = min(actor.card.hit_points, actor.hit_points + amount)
    if can_be_healed(actor) and after > actor.hit_points:
        play.emit(HitPointsChanged(play.who(actor), source, actor.hit_points, after))
        set_hit_points(play, actor, after)


def resurrect(play: Play, actor: Actor, means: Text, hit_points: int = 1) -> None:
    if actor.died:
        lost = (actor.died - FORGOTTEN_SPAN, actor.died)
        actor.forgotten += (lost,)
        play.emit(Revived(play.who(actor), means, lost))
        set_hit_points(play, actor, max(1, hit_points))
