"""What a solo player makes up is theirs to read and change, and a check tells its odds first."""

from fractions import Fraction

import pytest
from PySide6.QtWidgets import QPushButton

from tests.support.solo import start_solo
from vtt.campaign.views.solo import bestiary
from vtt.engine.actions import later
from vtt.engine.wording import percent
from vtt.features.adventure.format import Check
from vtt.features.solo.options import Retreat
from vtt.features.stage.commands import AddCreatures, Remove
from vtt.features.table import gestures
from vtt.games import GAMES
from vtt.platform.i18n import localise


def rename(master, key, name):
    master.right_click(master.spot(key))
    master.pick("Edit this card")
    master.fill("Name", name)
    master.dialog.ok.click()
    master.settle()


@pytest.mark.parametrize(("system", "typed"), [("angoli", "thing"), ("newreality", "thing 21 20 8 36")])
def test_an_improvised_creature_is_read_renamed_and_called_back(master, system, typed):
    context = start_solo(master, system).page.context
    master.tab("Table")
    context.do(later(gestures.improvise, typed, 1), master.page)
    master.settle()
    thing = master.state.creatures[-1]
    assert master.state.solo.shows(thing.card)
    rename(master, thing.id, "The Lodger")
    edited = master.state.find(thing.id).card
    pages = {one.front.name: one for one in context.ask(bestiary).specimens}
    assert ("Thing" in pages, pages["The Lodger"].back.name) == (False, "The Lodger")
    context.submit(Remove(thing.id))
    context.do(later(gestures.improvise, "the lodger", 1), master.page)
    assert master.state.creatures[-1].card == edited

    shipped = context.library.of_type(system, GAMES[system].card_types["creature"])[0]
    context.submit(AddCreatures(shipped, 1, True))
    master.settle()
    master.right_click(master.spot(master.state.creatures[-1].id))
    assert not any(entry.startswith("Edit") for entry in master.entries())


def test_a_companion_renamed_in_a_fight_comes_back_under_that_name(master):
    context = start_solo(master, "angoli").page.context
    master.tab("Table")
    [companion] = master.state.creatures
    context.do(later(gestures.improvise, "thing", 1), master.page)
    for _step in range(3):
        master.press("Return")
    rename(master, companion.id, "Argo")
    context.submit(Retreat())
    assert [localise(one.card.name) for one in master.state.creatures] == ["Argo"]


@pytest.mark.parametrize(
    ("system", "skill", "level"), [("angoli", "Stealth", 12), ("newreality", "Stealth", 23)]
)
def test_a_free_check_shows_its_odds_first_and_tells_what_was_attempted(master, system, skill, level):
    start_solo(master, system).tab("Table")
    master.press("K")
    master.type("Slip past the porter")
    before = master.find(QPushButton, skill).text()
    master.click(str(level))
    chance = GAMES[system].storyteller.chance(
        master.state, master.state.heroes[0].id, Check(skill=skill.lower(), difficulty=level)
    )
    assert Fraction(0) < chance < 1
    assert before != master.find(QPushButton, skill).text()
    assert master.find(QPushButton, skill).text().endswith(f" · {percent(chance)}")
    master.click(skill)
    for _step in range(2 * (system == "angoli")):
        master.press("Return")
    master.tab("Journal")
    assert "Slip past the porter" in master.page.story.book.toPlainText()
