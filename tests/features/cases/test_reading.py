"""What a player reads and presses in a case."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.adventures import card
from tests.support.case_parts import parts
from tests.support.case_table import Table
from vtt.campaign.views import adventure, case
from vtt.display import BANK
from vtt.features.adventure.progress import LeaveAdventure
from vtt.features.cases.proofreading import texts_in
from vtt.features.stage.commands import AddCreatures, AddHero, EndFight
from vtt.games import GAMES
from vtt.games.angoli.model.commands import MoveTokens
from vtt.games.newreality.model import commands as newreality
from vtt.games.newreality.views import menus
from vtt.packs.dealing import Dealer
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.pages.adventure.choices import Choices

each_game = pytest.mark.parametrize("system", GAMES)


@pytest.fixture(scope="module")
def library():
    return Library([resources.SHIPPED_PACKS])


@each_game
def test_the_days_of_a_case_pass_on_the_calendar_and_are_counted_once(library, system):
    table = Table(library, system).deal()
    hour = table.game.storyteller.hour
    began = hour(table.state)
    table.take("Set out").draw(0, "Buy").take("Lie low")
    assert (hour(table.state) - began, table.chase.time) == (3 * 24, 3)


@each_game
def test_the_party_line_leaves_out_the_dead(library, system):
    table = Table(library, system)
    table.do(AddHero(replace(table.state.heroes[0].card, name="Maria", short_name=""))).deal()
    table.state.heroes[0].condition = "dead"
    assert table.ask(adventure.party).lines[0].startswith("Maria: ")


@each_game
def test_stakes_and_the_party_go_by_short_names(library, system):
    table = Table(library, system)
    long = replace(table.state.heroes[0].card, name="Maria Addolorata Castiglioni-Visconti", short_name="")
    table.do(AddHero(long)).deal().take("Set out").draw(0)
    assert table.ask(adventure.party).lines[1].startswith("Maria: ")
    search = table.ask(adventure.reading, "h2").spread.offers[1]
    assert re.search(r"· Maria \d+%", search.note)
    plate = table.do(search.does).reading.spread.plate
    assert plate.words[0].endswith(" · Maria")


def test_a_failed_check_shows_its_best_card_and_what_accepting_it_costs(library, monkeypatch):
    written = parts("angoli")
    for scene in written["case_scene"]:
        scene["choices"][1] |= {"level": "hard", "failure": {"text": "Missed.", "gives": ["hurt"]}}
    table = Table(library, "angoli", written).do(MoveTokens(BANK, "h1", 2))
    teller = table.game.storyteller
    beyond_any_card = replace(teller.scale, difficulty=teller.scale.difficulty | {"hard": 30}, hardest=30)
    monkeypatch.setattr(type(teller), "scale", beyond_any_card)
    spread = table.deal().take("Set out").draw(0, "Search").reading.spread
    best = max(spread.plate.attempt.cards, key=lambda one: one.rank)
    assert spread.plate.words[1] == f"{best} + {spread.plate.attempt.bonus} against 30"
    assert (spread.offers[0].text, spread.offers[0].note) == ("Accept the failure", "HP −2")


@each_game
def test_space_takes_no_choice_that_starts_a_fight(library, system, qtbot):
    offers, taken = Table(library, system).deal().take("Set out").draw(0).reading.spread.offers, []
    qtbot.addWidget(choices := Choices(taken.append))
    choices.offer(offers)
    wait, *_others, fight = choices.buttons
    for button, key in ((fight, Qt.Key.Key_Space), (wait, Qt.Key.Key_Space), (fight, Qt.Key.Key_Return)):
        QTest.keyClick(button, key)
    assert taken == [offers[0].does, offers[-1].does]


def test_a_master_reads_an_items_name_in_the_notes(library):
    written = parts("angoli")
    for scene in written["case_scene"]:
        scene["choices"][0]["then"]["gives"] = ["smelling-salts"]
    script = Table(library, "angoli", written).dealer.script(1, master=True)
    notes = next(one.notes for one in script.scenes if one.id.startswith("scene-"))
    assert "[Sali da fiuto]" in notes["it"]


def test_a_person_goes_to_the_journal_under_a_name_that_fits_in_a_sentence(library):
    written = parts("angoli")
    for scene in written["case_scene"]:
        scene["choices"][0]["then"]["person"] = "Cicca, aged eight, wholesaler of mud"
    for hook in written["hook"]:
        hook["client"] = "suor Benedetta"
    table = Table(library, "angoli", written).deal().take("Set out").draw(0, "Wait")
    people = [(one.name, one.text) for one in table.ask(case.leavings).ends if one.sort == "person"]
    assert people[:2] == [("Cicca", "Aged eight, wholesaler of mud"), ("Suor Benedetta", "A baker")]


def test_a_beaten_mob_can_be_taken_as_a_companion(library):
    table, wolf = Table(library, "newreality"), card("newreality", "dire-wolf")

    def offered():
        return [
            one.does
            for one in table.ask(lambda at: list(menus.card_menu(at, wolf)))
            if "companion" in one.label
        ]

    table.do(AddCreatures(wolf, reveal=True)).do(newreality.StartFight())
    table.do(newreality.SetNumber("c1", "hit_points", 0))
    assert offered() == []
    table.do(EndFight("victory")).do(*offered())
    assert [table.state.side_of(one) for one in table.state.creatures] == ["ally"]
    table = Table(library, "newreality")
    assert offered() == []


def test_one_who_comes_back_is_introduced_before_its_secret_is_told(library):
    table = Table(library, "angoli").deal().do(LeaveAdventure()).deal().do(LeaveAdventure()).deal()
    assert table.told().index("returns of") < table.told().index("Secret text 1.")


@pytest.mark.parametrize(
    ("party", "told"), [("heroes", "sides with the heroes"), ("foes", "turns against the heroes")]
)
def test_a_change_of_sides_is_told_in_words(library, party, told):
    table = Table(library, "newreality").do(newreality.SetParty("h1", party))
    lines = [str(table.game.recount(table.state, event)) for event in table.events]
    assert any(f"Kael {told}" in line for line in lines)


def test_a_new_reality_companion_takes_its_share(library):
    def earned(*friends):
        table = Table(library, "newreality").do(AddCreatures(card("newreality", "stone-golem"), reveal=True))
        for friend in friends:
            table.do(AddCreatures(card("newreality", friend), reveal=True))
            table.do(newreality.SetParty(table.state.creatures[-1].id, "heroes"))
        table.do(newreality.StartFight()).do(newreality.SetNumber("c1", "hit_points", 0))
        return table.do(EndFight("victory")).state.earnings["h1"].experience

    assert earned("dire-wolf") == -(-earned() // 2)


@each_game
def test_no_italian_word_takes_the_gender_of_a_sign_or_a_minion_for_granted(library, system):
    """Neither slot has a gender. Minions are all masculine, and nothing agrees with a sign."""
    shipped = Dealer(library, system).parts
    assert [one.minion["it"] for one in shipped.antagonists if not re.match("uno? ", one.minion["it"])] == []
    agreeing = re.compile(
        r"\{sign\}.{0,90}([Ll]’(ho|ha|abbia) \w+[oa]\b|«Quest[oa] ha|essere quell[oa])", re.S
    )
    told = (text for scene in shipped.scenes for _field, text in texts_in(scene))
    assert [text for text in told if agreeing.search(text)] == []


@each_game
def test_no_scene_repeats_the_title_of_its_case(library, system):
    story = Table(library, system).deal().state.adventure.adventure
    assert story.name not in [scene.title for scene in story.scenes]
