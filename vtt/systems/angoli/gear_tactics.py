"""When an automatic hero turns to an item or a spell. None is used that costs a token or a Malus Verbis."""

from collections.abc import Iterator

from vtt.core.tactics import Choice, Chose, badly_hurt, weakest
from vtt.systems.angoli import combat, horror
from vtt.systems.angoli import commands as c
from vtt.systems.angoli.cards import EffectKind, Treasure
from vtt.systems.angoli.play import who
from vtt.systems.angoli.state import Actor, Hero, State
from vtt.systems.angoli.threats import can_hurt

Use = type[c.UseItem] | type[c.CastSpell]


def _at_hand(state: State, hero: Hero) -> Iterator[tuple[Use, int, Treasure]]:
    for index, item in enumerate(hero.card.items):
        # An item takes no turn, so one that lasts and costs nothing would be used without end.
        if item.single_use and not item.stake:
            yield c.UseItem, index, item
    for index, spell in enumerate(hero.card.spells):
        if not horror.breaks(state, hero, spell.nerve_cost):
            yield c.CastSpell, index, spell


def _amount(card: Treasure, kind: EffectKind) -> int:
    return sum(abs(effect.amount) for effect in card.effects if effect.kind == kind)


def mending(state: State, hero: Hero) -> Choice[c.Command] | None:
    """Items go to whoever is badly hurt. A spell takes the turn, so it waits for someone to be down."""
    for use, index, card in _at_hand(state, hero):
        if card.target not in ("hero", "self") or not _amount(card, "heal") or _amount(card, "damage"):
            continue
        party = [other for other in state.heroes if other.in_play and other.condition != "dead"]
        patients = [
            other
            for other in (party if card.target == "hero" else [hero])
            if not other.standing
            or (use is c.UseItem and badly_hurt(other.hit_points, other.card.hit_points))
        ]
        if patients:
            patient = weakest(patients)
            why = Chose(who(hero), "mends_self" if patient is hero else "mends", who(patient))
            return Choice(use(hero.id, index, patient.id), why)
    return None


def assault(state: State, hero: Hero, enemies: list[Actor]) -> Choice[c.Command] | None:
    """One that does more than the weapon would, or any if no weapon bites."""
    for use, index, card in _at_hand(state, hero):
        if card.target not in ("foe", "foes") or not (damage := _amount(card, "damage")):
            continue
        struck = enemies if card.target == "foes" else [weakest(enemies)]
        dealt = sum(min(damage, enemy.hit_points) for enemy in struck)
        if dealt > combat.weapon_of(hero)[1] or not can_hurt(hero, enemies, state.rules):
            why = Chose(who(hero), "many" if len(struck) > 1 else "weakest", who(struck[0]))
            return Choice(use(hero.id, index, struck[0].id), why)
    return None
