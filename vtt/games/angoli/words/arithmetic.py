"""How a result came about, term by term. For the master only."""

from vtt.features.abilities.tags import with_tag
from vtt.features.phrases import count_damage
from vtt.games.angoli.model.events import Attacked, HorrorFaced, Roll
from vtt.games.angoli.rules.scoring import with_extra_hits
from vtt.games.angoli.words.names import card_list, count_hits, nerve_change
from vtt.platform.i18n import _, signed


def roll_words(roll: Roll) -> str:
    """`8♥ 7♣ 3♦ +1 against 9`"""
    if not roll.cards:
        return _("result given")
    cards = f"{card_list(roll.cards)} {signed(roll.bonus)}" if roll.bonus else card_list(roll.cards)
    return _("{cards} against {needs}").format(cards=cards, needs=roll.needs)


def hits_words(roll: Roll) -> str:
    if roll.failed:
        return _("a 2 fails the check")
    hits = count_hits(roll.hits) if roll.hits else _("no hits")
    if roll.ruled and roll.cards:
        return _("{hits}, by ruling").format(hits=hits)
    return _("{hits}, spectacular").format(hits=hits) if roll.spectacular else hits


def _base_and_extra(base: int, hits: int) -> str:
    return f"{base} + {hits - 1}" if hits > 1 else str(base)


def damage_words(attack: Attacked) -> str:
    """`2 hits: 3 + 1 − 1 armour = 3 damage`"""
    hits = attack.roll.hits
    if not hits:
        return hits_words(attack.roll)
    if attack.damage_given:
        return count_damage(attack.damage)
    guard, result = attack.guard, count_damage(attack.damage)
    if guard.immune:
        return f"{hits_words(attack.roll)}: {result}, {with_tag(_('immune to {tag}'), guard.immune)}"
    terms, armour = _base_and_extra(attack.base, hits), 0 if guard.ignore_armour else attack.armour
    if guard.vulnerable:
        terms = f"({terms}) × 2" if hits > 1 else f"{terms} × 2"
    if armour:
        terms = _("{terms} − {armour} armour").format(terms=terms, armour=armour)
    if attack.armour and not armour:
        result = _("{damage}, ignoring Armour").format(damage=result)
    if attack.damage > guard.damage(with_extra_hits(attack.base, hits), armour):
        result = _("{damage}, the minimum").format(damage=result)
    return f"{hits_words(attack.roll)}: " + (
        f"{terms} = {result}" if hits > 1 or armour or guard.vulnerable else result
    )


def horror_words(horror: HorrorFaced) -> str:
    hits = horror.roll.hits
    if not hits:
        return hits_words(horror.roll)
    summed = hits > 1 and horror.loss == with_extra_hits(horror.base, hits)
    terms = f"{_base_and_extra(horror.base, hits)} → " if summed else ""
    return f"{hits_words(horror.roll)}: {terms}{nerve_change(-horror.loss)}"
