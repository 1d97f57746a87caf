"""`vtt odds`, against chances worked out by hand."""

import json
from math import comb

import pytest

from vtt.cli import main


def answer(capsys, words):
    assert main(["odds", *words.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_two_cards_that_need_an_eight(capsys):
    # 28 cards hit and 24 miss.
    none, one, two = (ways / comb(52, 2) for ways in (comb(24, 2), 24 * 28, comb(28, 2)))
    found = answer(capsys, "angoli --cards 2 --bonus 1 --target 9 --damage 3 --armour 1")
    assert found == {"hit": pytest.approx(one + two), "damage": {"0": none, "2": one, "3": two}}


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("--attack 10 --attack-skill 3 --cd 20", 10 / 20),
        ("--attack -5 --attack-skill 0 --cd 99", 1 / 20),
        ("--attack 7 --attack-skill 2 --defence 7 --defence-skill 2", 1 / 2),
        ("--attack 7 --attack-skill 3 --defence 7 --defence-skill 2", 210 / 400),
        ("--attack 0 --attack-skill 0 --defence 50 --defence-skill 0", 19 / 400),
    ],
)
def test_a_d20_attack(capsys, words, chance):
    assert answer(capsys, f"newreality {words}") == {"hit": chance}


def test_too_many_cards_are_refused_by_name(capsys):
    with pytest.raises(SystemExit):
        answer(capsys, "angoli --cards 60 --target 9 --damage 3")
    assert "“60” is not a whole number from 1 to 16" in capsys.readouterr().err
