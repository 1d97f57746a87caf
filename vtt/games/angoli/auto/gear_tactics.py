"""When an automatic hero turns to an item or a spell. None is used that costs a token or a Malus Verbis."""

from collections.abc import Iterator

from vtt.features.abilities import passives
from vtt.features.abilities.bearers import is_halved
from vtt.features.solo.tactics import Choice, Chose, weakest
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import ItemCard, Treasure
from vtt.games.angoli.model.state import Actor, Hero, State
from vtt.games.angoli.rules import combat, effects, horror, wounds
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.rules.threats import can_hurt

Use = type[c.UseItem] | type[c.CastSpell]


def _at_hand(state: State, hero: Hero) -> Iterator[tuple[Use, int, Treasure]]:
    quick_used = state.fight and hero.id in state.fight.used_quick_item
    for index, item in enumerate(hero.card.items):
        if not item.stake and (item.takes_turn or not quick_used):
            yield c.UseItem, index, item
    for index, spell in enumerate(hero.card.spells):
        if not horror.breaks(state, hero, spell.nerve_cost) and not (spell.rite and state.fight):
            yield c.CastSpell, index, spell


def _damage(card: Treasure, enemy: Actor) -> int:
    tags = effects.tags_of(card)
    blows = [(abs(one.amount), tags) for one in card.effects if one.kind == "damage"]
    for ability in card.abilities:
        if ability.when == "used" and ability.target in ("victim", "enemies") and not ability.once:
            blows += [(e.amount, (e.tag,) if e.tag else tags) for e in ability.effects if e.kind == "damage"]
    return min(enemy.hit_points, sum(passives.guard(enemy, made_of).damage(size) for size, made_of in blows))


def mending(state: State, hero: Hero) -> Choice[c.Command] | None:
    """An item that is used up goes to whoever is badly hurt. Anything else waits for someone to be down.

    Or a hero would do nothing but heal, turn after turn.
    """
    for use, index, card in _at_hand(state, hero):
        if card.target not in ("hero", "self") or not effects.mends(card) or card.has("damage"):
            continue
        if not (card.first_aid or any(effect.kind == "heal" for effect in card.effects)):
            # An ability's healing has conditions, and may do nothing turn after turn.
            continue
        eager = isinstance(card, ItemCard) and (card.single_use or not card.takes_turn) and card.has("heal")
        party = [other for other in state.heroes if other.in_play and other.condition != "dead"]
        patients = [
            other
            for other in (party if card.target == "hero" else [hero])
            if (eager and is_halved(other) if other.standing else effects.can_mend(card, other))
        ]
        if patients:
            patient = weakest(patients)
            why = Chose(who(hero), "mends_self" if patient is hero else "mends", who(patient))
            return Choice(use(hero.id, index, patient.id), why)
    return None


def last_resort(state: State) -> Choice[c.Command] | None:
    if not wounds.only_a_card_could_rescue(state):
        return None
    for hero in state.heroes:
        for use, index, card in _at_hand(state, hero) if hero.standing and hero.in_play else ():
            if card.first_aid and card.target in ("hero", "heroes"):
                return Choice(use(hero.id, index))
    return None


def assault(state: State, hero: Hero, enemies: list[Actor]) -> Choice[c.Command] | None:
    """One that is quick or does more than the weapon would, or any if no weapon bites."""
    for use, index, card in _at_hand(state, hero):
        if card.target not in ("foe", "foes") or not (
            exposed := [one for one in enemies if _damage(card, one)]
        ):
            continue
        struck = exposed if card.target == "foes" else [weakest(exposed)]
        dealt = sum(_damage(card, enemy) for enemy in struck)
        quick = isinstance(card, ItemCard) and not card.takes_turn
        if quick or dealt > combat.weapon_of(hero)[1] or not can_hurt(hero, enemies, state.rules):
            why = Chose(who(hero), "many" if len(struck) > 1 else "weakest", who(struck[0]))
            return Choice(use(hero.id, index, struck[0].id), why)
    return None
