"""The solo table, through its keys and buttons."""

import pytest
from msgspec.structs import replace

from tests.support.solo import COMMANDS, start_solo
from tests.support.window import Master
from vtt.content.library import Library
from vtt.core.solo import SetSolo, SoloOptions
from vtt.i18n import localise
from vtt.systems import SYSTEMS

FOES = {"angoli": "boiler brute x2", "newreality": "stone golem"}


def in_a_fight(master: Master, system: str) -> Master:
    hero = replace(next(card for card in Library().cards(system) if card.kind == "hero"), hit_points=900)
    master.open(SetSolo(SoloOptions(on=True)), COMMANDS[system].AddHero(hero), system=system)
    master.press("Ctrl+K")
    master.type(FOES[system])
    master.press("Return", "Space")
    finish_round(master)
    return master


def finish_round(master: Master) -> None:
    """Without waiting for the pauses."""
    while master.table.pacer.running:
        master.table.pacer.timer.start(0)
        master.settle()


def test_a_solo_campaign_of_angoli_oscuri_starts_with_mercy_and_an_ally(master: Master) -> None:
    state = start_solo(master, "angoli").state
    assert state.rules.solo_mercy
    assert [(actor.side, localise(actor.card.name)) for actor in state.on_table()] == [
        ("hero", "Ada"),
        ("ally", "Nurse"),
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_key_plays_a_round_and_a_second_hurries_it(master: Master, system: str) -> None:
    first = in_a_fight(master, system).state.fight.round
    master.press("Space")
    assert master.table.pacer.running
    finish_round(master)
    assert master.state.fight.round == first + 1
    master.press("Space", "Space")
    assert (master.state.fight.round, master.table.pacer.running) == (first + 2, False)


@pytest.mark.parametrize("system", SYSTEMS)
def test_escape_stops_a_round_and_retreat_works_from_there(master: Master, system: str) -> None:
    in_a_fight(master, system).press("Space", "Esc")
    assert not master.table.pacer.running
    master.click("Retreat")
    assert master.state.fight is None
    master.tab("Bestiary")
    assert "Met: 1 · beaten: 0" in master.texts()
