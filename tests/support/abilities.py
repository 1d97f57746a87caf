"""Random abilities that a pack would accept, for any game's vocabulary."""

import msgspec

from vtt.engine.cards import BadField, convert_fields
from vtt.features.abilities.checking import check_ability
from vtt.features.abilities.model import BLOWS, NEVER_OPTIONAL, targets_for
from vtt.features.abilities.words import WHEN_NAMES

TAGS = ("fire", "fuoco", "bullet", "melee", "magic", "ectoplasm")
CONDITIONS = ("Grounded", "Soaked", "sleep")


def random_tags(rng):
    return tuple(rng.sample(TAGS, rng.randint(0, 2)))


def random_effect(rng, vocabulary, summonable=()):
    kinds = {name: kind for name, kind in vocabulary.kinds().items() if summonable or name != "summon"}
    name = rng.choice(list(kinds))
    kind = kinds[name]
    size = rng.randint(1, 2 if name in ("summon", "attacks", "lose_turn") else max(3, vocabulary.damage))
    values = {
        "amount": -size if kind.signed and rng.random() < 0.5 else size,
        "rounds": rng.randint(0, 3),
        "tag": rng.choice(TAGS),
        "card": rng.choice(summonable) if summonable else "",
        "name": rng.choice(CONDITIONS),
        "status": rng.choice(CONDITIONS),
        "text": "It glows",
        "change": rng.choice(("", "", *vocabulary.effect.STEADY)),
        "on": rng.choice(list(vocabulary.subjects()) or [""]),
    }
    inputs = (*kind.inputs, "amount", "on") if name == "condition" else kind.inputs
    return vocabulary.effect(name, **{field: values[field] for field in inputs if field in values})


def random_ability(rng, vocabulary, summonable=(), when=None):
    """`rng` is a `random.Random`. Without `summonable` cards, nothing is summoned."""

    def sometimes(value, allowed=True):
        return value if allowed and rng.random() < 0.25 else type(value)()

    when = when or rng.choice(list(WHEN_NAMES))
    while True:
        check = vocabulary.check if when == "weakness" and rng.random() < 0.5 else 0
        ability = vocabulary.ability(
            name=sometimes(f"Trick {rng.randint(1, 99)}"),
            when=when,
            hits=sometimes(rng.randint(0, vocabulary.hits), when in BLOWS),
            tag=sometimes(rng.choice(TAGS), when in BLOWS),
            unless=sometimes(rng.choice(TAGS)),
            unless_condition=sometimes(rng.choice(CONDITIONS)),
            half=sometimes(True),
            once=rng.choice(("", "", "round", "fight")) if when != "always" else "",
            optional=sometimes(True, when not in NEVER_OPTIONAL),
            check=check,
            skill=sometimes(rng.choice(list(vocabulary.skills())), check),
            target=rng.choice(targets_for(when)),
            effects=tuple(random_effect(rng, vocabulary, summonable) for _ in range(rng.randint(1, 2))),
        )
        try:
            check_ability(convert_fields(msgspec.to_builtins(ability), vocabulary.ability))
        except BadField:
            continue
        return ability


def random_abilities(rng, vocabulary, summonable=(), most=3):
    return tuple(random_ability(rng, vocabulary, summonable) for _ in range(rng.randint(0, most)))
