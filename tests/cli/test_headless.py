"""The contract of `vtt log`, `vtt verify` and `vtt cards list`."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.campaigns import contents, new_campaign, played_file
from tests.support.packs import write_pack
from vtt.cli import main
from vtt.features.stage.commands import AddCreatures
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import CreatureCard
from vtt.games.angoli.rules.real_cards import read_real_draw
from vtt.platform import resources

CREATURE_FIELDS = """name description special_rules cost armour athletics hit_points horror_cards
horror_modifier horror_damage attack attack_cards attack_bonus damage hearts diamonds clubs spades picture"""


@pytest.fixture
def vtt(capsys):
    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def campaign(tmp_path):
    """Still open, with one attack applied and one creature hidden."""
    with new_campaign(tmp_path / "Città è" / "c.gettone") as campaign:
        for command in (AddCreatures(CreatureCard(name="Lurker")), read_real_draw("8♥ 7♣ 3♦"), c.Advance()):
            campaign.submit(command)
        yield campaign


def test_the_log_of_an_open_campaign_from_another_process_in_the_C_locale(campaign):
    before = contents(campaign.path.parent)
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "vtt", "log", campaign.path, "--json"],
        env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    [attack] = (line for line in map(json.loads, result.stdout.splitlines()) if line["kind"] == "attack")
    assert attack["text"].startswith("Bruno → Ghoul 1: 2 damage (Revolver; 8♥ 7♣ 3♦ +1 against 9")
    assert "PySide6" not in result.stderr
    assert contents(campaign.path.parent) == before
    assert campaign.submit(c.Advance())


def test_the_log_is_oldest_first_and_the_players_one_has_no_secret(vtt, campaign):
    whole, public = vtt("log", campaign.path)[1], vtt("log", campaign.path, "--players")[1]
    assert whole.startswith("Session 1")
    assert "Lurker" in whole
    assert "Lurker" not in public
    assert public.endswith("Bruno → Ghoul 1: Hit (8♥ 7♣ 3♦)\n")


def test_the_log_leaves_out_what_was_undone(vtt, campaign):
    campaign.undo()
    assert "Bruno → Ghoul" not in vtt("log", campaign.path)[1]


def test_a_reader_that_stops_early_is_no_error(campaign):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [sys.executable, "-m", "vtt", "log", campaign.path], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")


def test_verify_changes_nothing(vtt, campaign, data_dir):
    before = contents(campaign.path.parent), campaign.path.stat().st_mtime_ns
    assert vtt("verify", campaign.path) == (0, f"{campaign.path} is whole.\n", "")
    assert (contents(campaign.path.parent), campaign.path.stat().st_mtime_ns) == before
    assert not data_dir.exists()


@pytest.mark.parametrize("command", [["log"], ["verify"], []], ids=["log", "verify", "open"])
def test_a_bad_file_is_named_on_standard_error(vtt, tmp_path, command):
    cut, missing = played_file(tmp_path / "cut.gettone"), tmp_path / "missing.gettone"
    cut.write_bytes(cut.read_bytes()[:5000])
    assert vtt(*command, cut) == (
        1,
        "",
        f"vtt: {cut} is damaged: it is cut short. It has not been changed.\n",
    )
    status, out, error = vtt(*command, missing)
    assert (status, out, missing.exists()) == (1, "", False)
    assert error.startswith(f"vtt: {missing} cannot be opened")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["log"], "FILE"),
        (["cards"], "COMMAND"),
        (["cards", "list", "--system", "chess"], "chess"),
        (["cards", "list", "--pack", "nowhere"], "“nowhere”"),
        (["--loud"], "--loud"),
    ],
)
def test_bad_arguments_name_the_cause(vtt, arguments, cause):
    status, out, error = vtt(*arguments)
    assert (status != 0, out) == (True, "")
    assert cause in error


def test_help_lists_the_commands(vtt):
    status, out, _error = vtt("--help")
    assert status == 0
    assert all(command in out for command in ("demo", "log", "verify", "cards"))


def test_cards_are_listed_as_flat_objects(vtt):
    status, out, error = vtt("cards", "list", "--system", "angoli", "--json")
    rows = json.loads(out)
    assert (status, error) == (0, "")
    assert {row["kind"] for row in rows} == {
        "creature",
        "hero",
        "ally",
        "item",
        "spell",
        "person",
        "clue",
        "handout",
        "map",
    }
    assert all(isinstance(value, str | int | float) for row in rows for value in row.values())
    [ghoul] = (row for row in rows if row["name"] == "Ghoul")
    assert ghoul.keys() >= set(CREATURE_FIELDS.split())
    assert (ghoul["pack"], ghoul["system"], ghoul["cost"]) == ("Orrori a Vapore", "angoli", 3)


def test_a_pack_with_no_cards_yet_is_an_empty_list(vtt):
    write_pack(resources.user_packs_dir(), "")
    assert vtt("cards", "list", "--pack", "mine", "--json") == (0, "[]\n", "")


def test_a_users_pack_is_listed_with_its_broken_card_reported_apart(vtt):
    write_pack(
        resources.user_packs_dir(), '[[creature]]\nname = "Rat"\n[[creature]]\nname = "Bat"\ncost = "x"'
    )
    status, out, error = vtt("cards", "list", "--pack", "MINE")
    assert (status, out) == (0, "Mine\tcreature\tRat\n")
    assert error.endswith("cards.toml, card “Bat”, field “cost”: it must be a whole number\n")
