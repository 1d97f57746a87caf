"""What can be wrong with an ability, said so that its author can mend it."""

from msgspec import Struct

from vtt.engine.cards import BadField, Card
from vtt.engine.field_types import fields_holding
from vtt.features.abilities.model import (
    BLOWS,
    NEVER_OPTIONAL,
    BaseAbility,
    BaseEffect,
    When,
    suits,
    targets_for,
)
from vtt.features.abilities.passives import MOST_ATTACKS
from vtt.features.abilities.words import WHEN_NAMES
from vtt.platform.i18n import _, localise

MOST_SUMMONED = 12
_COUNTED = {
    "damage": 9999,
    "heal": 9999,
    "lose_turn": 9,
    "attacks": MOST_ATTACKS - 1,
    "summon": MOST_SUMMONED,
}


def most_of(kind: str) -> int | None:
    """The largest amount, for the kinds whose amount is a count."""
    return _COUNTED.get(kind)


def check_abilities(value: object, path: str = "") -> None:
    """Those of a card, and of the cards inside it. Raises `BadField`."""
    if isinstance(value, BaseAbility):
        try:
            check_ability(value)
        except BadField as bad:
            raise BadField(f"{path}.{bad.field}", bad.problem) from None
    if isinstance(value, Struct):
        for name in fields_holding(type(value), BaseAbility):
            if isinstance(part := getattr(value, name), Struct | tuple) and part:
                check_abilities(part, f"{path}.{name}".lstrip("."))
    elif isinstance(value, tuple):
        ids = [part.id if isinstance(part, BaseAbility) else "" for part in value]
        for place, part in enumerate(value):
            if ids[place] and ids[place] in ids[:place]:
                raise BadField(f"{path}[{place + 1}].id", _("another ability of the card has the same one"))
            check_abilities(part, f"{path}[{place + 1}]")


def _need(condition: object, field: str, problem: str) -> None:
    if not condition:
        raise BadField(field, problem)


def _one_of(choices: tuple[str, ...]) -> str:
    return _("it must be one of: {choices}").format(choices=", ".join(choices))


def out_of_place(ability: BaseAbility) -> list[str]:
    """The fields that mean nothing for it."""
    when = ability.when
    wrong = {
        "hits": when not in BLOWS or ability.has("take_blow"),
        "tag": when not in BLOWS,
        "check": when != "weakness",
        "skill": when != "weakness" or not ability.check,
        "once": when == "always",
        "optional": when in NEVER_OPTIONAL,
    }
    return [field for field, is_wrong in wrong.items() if is_wrong]


def check_ability(ability: BaseAbility) -> None:
    when = ability.when
    _need(ability.effects, "effects", _("an ability needs at least one effect"))
    _need(ability.target in targets_for(when), "target", _one_of(targets_for(when)))
    for field in [field for field in out_of_place(ability) if getattr(ability, field)]:
        raise BadField(field, _misplaced(when) if field != "skill" else _("it needs a check"))
    rises = when == "falls" and ability.target == "self" and ability.has("heal")
    _need(not rises or ability.once == "fight", "once", _("it can get back up only once a fight"))
    for place, effect in enumerate(ability.effects, start=1):
        try:
            _need(suits(effect, when), "kind", _misplaced(when))
            _need(when != "always" or not effect.rounds, "rounds", _misplaced(when))
            _check_effect(effect)
        except BadField as bad:
            raise BadField(f"effects[{place}].{bad.field}", bad.problem) from None


def _misplaced(when: When) -> str:
    return _("it does not go with “{when}”").format(when=_(WHEN_NAMES[when]))


def _check_effect(effect: BaseEffect) -> None:
    kind = effect.kind
    if most := most_of(kind):
        _need(effect.amount >= 1, "amount", _("it must be at least {limit}").format(limit=1))
        _need(effect.amount <= most, "amount", _("it must be at most {limit}").format(limit=most))
    if kind in ("immune", "vulnerable", "ignore_armour"):
        _need(effect.tag.strip(), "tag", _("it needs a tag, such as fire"))
    _need(kind != "summon" or effect.card, "card", _("it needs a creature to summon"))
    _need(kind != "condition" or localise(effect.name).strip(), "name", _("the condition needs a name"))
    changes = ("attacks", *effect.STEADY)
    _need(not effect.change or effect.change in changes, "change", _one_of(changes))
    effect.check()


class HoldsAbilities(Card, frozen=True, kw_only=True):
    """A card with abilities, its own or those of cards inside it."""

    def check(self) -> None:
        check_abilities(self)
