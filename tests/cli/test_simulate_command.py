"""`vtt simulate`."""

import json

import pytest

from vtt.cli import main

GHOULS = "simulate --system angoli --hero Ada --hero bruno --foe Ghoul --foe Ghoul -n 30"


def figures(capsys, line):
    assert main([*line.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_same_seed_gives_the_same_figures(capsys):
    first = figures(capsys, f"{GHOULS} --seed 4")
    assert first == figures(capsys, f"{GHOULS} --seed 4 --workers 1") != figures(capsys, f"{GHOULS} --seed 5")
    assert first["fights"] == sum(first["rounds"].values()) == 30
    assert 0 < first["win"] < 1
    assert 0 < first["any_death"] < 1
    assert 2 < first["median_rounds"] < 10


def test_it_gives_a_verdict_in_words_and_takes_names_in_either_language(capsys):
    line = ["simulate", "--system", "newreality", "--hero", "Kael", "Mira", "--foe", "Slime", "-n", "5"]
    assert main([*line, "--seed", "1"]) == 0
    assert capsys.readouterr().out.startswith("Easy. ")
    assert figures(capsys, "simulate --system angoli --hero Ada --foe cultista -n 2")["fights"] == 2


def test_bad_input_names_the_cause(capsys):
    assert main(f"{GHOULS} --foe Goul".split()) == 1
    assert "no foe “Goul”. Try: Ghoul" in capsys.readouterr().err
    assert main(f"{GHOULS}{' --hero Ada' * 30}".split()) == 1
    assert "at most 24" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(f"{GHOULS} -n 0".split())
    assert "whole number from 1" in capsys.readouterr().err
