"""A boss that regenerates unless burnt, attacks twice and grabs: built in the editor alone, then fought."""

import pytest

from tests.support.window import Master
from vtt.engine.events import kind_of
from vtt.features.abilities.events import AbilityFired
from vtt.games import GAMES

# It is always hit and always hits hard, so the fight's course does not hang on a card or a die.
TROLLS = {
    "angoli": {
        "Hit Points": "200",
        "Athletics": "0",
        "Attack cards": "3",
        "Attack bonus": "20",
        "Damage": "0",
    },
    "newreality": {"Hit Points": "900", "Defence CD": "1", "Attack CD": "90", "Damage": "1"},
}
HEROES = {"angoli": ("Ada", "Bruno"), "newreality": ("Kael", "Borin")}


def _build(master: Master, system: str) -> None:
    master.start().click("Card workshop")
    if system != "angoli":
        master.choose("Game", GAMES[system].name)
    master.click("New card")
    master.pick("Creature" if system == "angoli" else "Mob")
    master.fill("Name", "Troll")
    for caption, number in TROLLS[system].items():
        master.fill(caption, number)
    for path in (("Defence", "Regenerates unless burnt"), ("Attack", "Two attacks"), ("Attack", "Grabs")):
        master.click("Add an ability")
        master.pick(*path)
    master.dialog.repaint_card()
    rules = master.dialog.back.face.special_rules
    assert all(
        words in rules for words in ("unless struck by fire", "Attacks twice a turn", "Grab: on a hit")
    )
    master.click("Save")


def _edit_heroes(master: Master, system: str, field: str, text: str) -> None:
    master.tab("Party")
    for name in HEROES[system]:
        master.click(master.cell(master.page.party, name))
        sheet = master.page.sheet
        for form in [form for form, _row in sheet.weapons.rows] if field == "tags" else [sheet.form]:
            master.fill(form.fields[field], text)
    master.tab("Table")


def _play_until(master: Master, number: int) -> None:
    for _press in range(200):
        if master.state.fight and master.state.fight.round >= number:
            return
        master.press("Space")
    raise AssertionError(f"Space is stuck: {master.notice}")


def _rounds(master: Master) -> dict[int, list]:
    rounds: dict[int, list] = {}
    for event in master.events(object):
        if kind_of(event) == "round":
            rounds[event.number] = []
        elif rounds:
            rounds[max(rounds)].append(event)
    return rounds


def _attackers(events: list) -> list[str]:
    blows = (event for event in events if kind_of(event) == "attack")
    return [(blow.strike.attacker if hasattr(blow, "strike") else blow.who).id for blow in blows]


def _fired(events: list) -> list[str]:
    return [event.title for event in events if isinstance(event, AbilityFired) and event.who.id == "c1"]


@pytest.mark.parametrize("system", GAMES)
def test_a_boss_from_the_editor_does_what_its_back_says(master: Master, system: str) -> None:
    _build(master, system)
    master.open(system=system)
    for name in (*HEROES[system], "Troll"):
        master.drag_from_library(name)
    _edit_heroes(master, system, "hit_points", "200")
    master.press("V")
    assert not any("Regeneration" in line or "Grab" in line for line in master.log(public=True))

    _play_until(master, 5)
    _edit_heroes(master, system, "tags", "fuoco")
    _play_until(master, 10)
    rounds = _rounds(master)
    struck = {number for number, events in rounds.items() if set(_attackers(events)) - {"c1"}}
    healed = {number for number, events in rounds.items() if "Regeneration" in _fired(events)}
    assert healed & {2, 3, 4, 5}
    assert (burnt := {number + 1 for number in struck if 6 <= number < 10})
    assert not burnt & healed
    # In New Reality a blow is settled on its victim's turn, so the first round's come in the second.
    assert [_attackers(rounds[number]).count("c1") for number in range(2, 10)] == [2] * 8
    assert "Grab" in _fired(rounds[1] + rounds[2])
    assert any(len(set(_attackers(rounds[number]))) < 3 for number in (2, 3))
    told = master.log(public=True)
    assert "Troll: Regeneration" in told
    assert any(line.startswith("Troll: Grab → ") for line in told)
