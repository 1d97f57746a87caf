"""A solo campaign over ten evenings, with the program closed between them."""

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from tests.support.solo import COMMANDS
from tests.support.window import Master
from vtt.campaign.journal.export import chronicle_of
from vtt.campaign.journal.markdown import markdown
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games import GAMES
from vtt.games.angoli.model.state import HouseRules
from vtt.packs.library import Library

EVENINGS = 10


def begin(master: Master, system: str) -> None:
    cards, c = {card.id.partition("/")[2]: card for card in Library().cards(system)}, COMMANDS[system]
    hero = next(card for card in cards.values() if card.kind == "hero")
    if system == "angoli":
        extras = [c.SetHouseRules(HouseRules(solo_mercy=True)), AddCreatures(cards["nurse"], reveal=True)]
    else:
        extras = [c.SetMode("self_run")]
    master.open(SetSolo(SoloOptions(on=True, pace="instant")), AddHero(hero), *extras, system=system)


def fight(master: Master, qtbot) -> tuple[int, int]:
    """How many rounds it lasted, and how many keys it took besides those that answer a stop."""
    master.press("O")
    master.pick("Easy")
    qtbot.waitUntil(lambda: master.state.fight is not None)
    rounds = keys = 0
    while master.campaign.game.views.solo.autoplay.choose(master.state):
        controls = master.table.panel.controls
        keys += not controls.stop
        master.press(controls.next.key or "Space")
        rounds = master.state.fight.round if master.state.fight else rounds
    return rounds, keys


@pytest.mark.parametrize("system", GAMES)
def test_ten_evenings(master: Master, qtbot, system: str) -> None:
    begin(master, system)
    master.window.tv.change(reduced_motion=True)
    for evening in range(1, EVENINGS + 1):
        rounds, keys = fight(master, qtbot)
        # One more than the rounds: the first key brings the hero's first turn.
        assert keys <= rounds + 1
        master.press("H")
        assert all(hero.hit_points == hero.card.hit_points for hero in master.state.heroes)
        master.press("Q")
        master.type(f"Is it over, {evening}?")
        master.press("Return")
        master.click(master.page.story.composer.findChild(QPlainTextEdit))
        master.type(f"Night {evening} ends.")
        master.press("Ctrl+Return")
        master.menu("Story", "Start a new session")

        state, log = master.state, master.log()
        master.start().click("Continue")
        assert (master.state, master.log()) == (state, log)

    assert master.state.session == EVENINGS + 1
    assert sum(sighting.beaten for sighting in master.state.solo.bestiary) >= EVENINGS // 2
    story = markdown(chronicle_of(master.campaign))
    for evening in range(1, EVENINGS + 1):
        assert story.index(f"Is it over, {evening}?") < story.index(f"Night {evening} ends.")
    master.campaign.verify()
