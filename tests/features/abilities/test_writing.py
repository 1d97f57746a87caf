import tomllib

import pytest

from tests.features.abilities.toy import VOCABULARY, creature
from vtt.engine.cards import BadField
from vtt.features.abilities import words
from vtt.features.abilities.summons import summoned, with_summons
from vtt.platform.i18n import speaking


def card(*abilities, name="Foe"):
    return creature(name, *(tomllib.loads(f"a = {{ {one} }}")["a"] for one in abilities))


@pytest.mark.parametrize(
    ("written", "english", "italian"),
    [
        (
            'effects = [{ kind = "immune", tag = "bullet" }, { kind = "vulnerable", tag = "fire" }]',
            "Is immune to bullets and takes double damage from fire.",
            "È immune ai proiettili e subisce danni doppi dal fuoco.",
        ),
        (
            'half = true, effects = [{ kind = "attacks", amount = 1 }, { kind = "immune", tag = "muffa" }]',
            "At half its Hit Points or less, attacks twice a turn and is immune to muffa.",
            "Con metà dei PF o meno, attacca due volte per turno ed è immune a «muffa».",
        ),
        (
            'when = "round_start", unless = "acid", effects = [{ kind = "heal", amount = 2 }]',
            "At the start of each round, unless struck by acid in the last round, regains 2 HP.",
            "All’inizio di ogni round, se non ha subito colpi dall’acido nell’ultimo round, recupera 2 PF.",
        ),
        (
            'name = "Grab", when = "hits", hits = 3, target = "victim", effects = [{ kind = "lose_turn" }]',
            "Grab: on a hit with at least 3 cards, the victim loses 1 turn.",
            "Grab: quando colpisce con almeno 3 carte, la vittima salta 1 turno.",
        ),
        (
            'when = "half", once = "fight", effects = [{ kind = "summon", card = "Rat", amount = 2 }]',
            "On dropping to half its Hit Points, summons Rat ×2 (once a fight).",
            "Quando scende a metà dei PF, evoca Rat ×2 (una volta per scontro).",
        ),
        ('text = "It {never} sleeps.", effects = [{ kind = "attacks" }]', *["It {never} sleeps."] * 2),
    ],
)
def test_the_back_is_written_from_the_data(written, english, italian):
    for code, expected in (("en", english), ("it", italian)):
        with speaking(code):
            assert words.rules_text("", card(written).abilities, VOCABULARY) == expected


@pytest.mark.parametrize(
    ("written", "field"),
    [
        ('when = "sometimes", effects = [{ kind = "flee" }]', "when"),
        ('when = "hits"', "effects"),
        ('effects = [{ kind = "heal" }]', "effects[1].kind"),
        ('effects = [{ kind = "attacks" }, { kind = "immune" }]', "effects[2].tag"),
        ('effects = [{ kind = "attacks", amount = 0 }]', "effects[1].amount"),
        ('when = "round_start", target = "victim", effects = [{ kind = "flee" }]', "target"),
        ('when = "alone", hits = 2, effects = [{ kind = "flee" }]', "hits"),
        ('when = "action", effects = [{ kind = "summon" }]', "effects[1].card"),
        ('when = "action", effects = [{ kind = "condition" }]', "effects[1].name"),
        ('when = "falls", effects = [{ kind = "heal" }]', "once"),
        ('id = "a", effects = [{ kind = "attacks" }]', "id"),
    ],
)
def test_a_bad_ability_names_its_field(written, field):
    with pytest.raises(BadField) as caught:
        card('id = "a", effects = [{ kind = "attacks" }]', written)
    assert caught.value.field == f"abilities[2].{field}"


def summoner(name, other):
    return card(f'when = "action", effects = [{{ kind = "summon", card = "{other}" }}]', name=name)


@pytest.mark.parametrize(("ring", "brought"), [("A", "A"), ("AB", "BA"), ("ABCD", "BC")])
def test_summons_that_go_round_in_a_circle_end(ring, brought):
    cards = [summoner(name, other) for name, other in zip(ring, ring[1:] + ring[0], strict=True)]
    found = list(summoned(with_summons(cards[0], {one.name: one for one in cards}.get)))
    assert "".join(one.name for one in found) == brought
    assert found[-1].abilities == ()
