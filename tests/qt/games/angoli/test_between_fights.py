"""The Prepare and Aftermath pages, and the house rules."""

from PySide6.QtWidgets import QAbstractButton, QLineEdit

from tests.support.angoli_window import FIGHT, PARTY, real_cards
from tests.support.window import Master
from vtt.display import PlayingCard
from vtt.features.stage.commands import EndFight
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Effect
from vtt.games.angoli.model.state import HouseRules
from vtt.games.angoli.rules.omens import event_on, malus_on
from vtt.games.angoli.words.house_rules import HOUSE_RULES

HURT = (*FIGHT, c.SetNumber("h1", "hit_points", 2), c.SetNumber("h1", "nerve", 1), EndFight("victory"))


def test_house_rules_are_explained_at_the_start_and_changed_later(master: Master) -> None:
    master.start().click("New campaign")
    assert not any(rule.explanation in master.texts() for rule in HOUSE_RULES.values())
    master.click("House rules")
    assert all(rule.explanation in master.texts() for rule in HOUSE_RULES.values())
    master.choose("Special cards", "A 2 fails the check")
    master.click("Create")
    assert (master.state.rules, master.table.scene.deck.count) == (HouseRules(specials="check"), 54)
    master.tab("Prepare", "House rules")
    master.choose("Special cards", "Off")
    master.choose("Solo mercy", "On")
    master.fill("Skill", "9")
    assert (master.state.rules, master.state.prices.skill) == (HouseRules(solo_mercy=True), 9)
    master.press("Ctrl+Z", "Ctrl+Z")
    assert master.page.currentWidget().rules.value() == master.state.rules == HouseRules()


def test_without_tokens_no_page_shows_any(master: Master) -> None:
    master.open(*FIGHT).tab("Prepare", "House rules")
    master.choose("Tokens", "Play without")
    master.press("Ctrl+1", "Space")
    assert not master.table.scene.pot.isVisible()
    assert not master.window.stage.pot.isVisible()
    for tab in ("Table", "Aftermath", "Party"):
        master.tab(tab)
        buttons = " ".join(one.text() for one in master.visible(QAbstractButton))
        assert not [word for word in ("+1 card", "Replace", "award", "Share") if word in buttons]
    assert master.page.party.isColumnHidden(3)


def test_editing_a_ready_made_encounter_keeps_a_copy_that_starts_with_a_click(master: Master) -> None:
    master.open(*PARTY).tab("Prepare", "Encounters")
    page = master.page.currentWidget()
    master.click(master.cell(page.list, "The Pawnshop"))
    master.fill("Name", "", then="Return")
    assert master.find(QLineEdit, "Name").text() == "The Pawnshop"
    master.fill("How many", "1")
    assert [foe.count for foe in master.state.encounters[0].foes] == [1, 1, 1]
    master.click("Start this encounter")
    assert [piece.piece.hidden for piece in master.table.scene.pieces.values()] == [False, False, True]


def test_an_encounter_needs_only_a_name_and_can_be_deleted(master: Master) -> None:
    master.open().tab("Prepare", "Encounters")
    master.fill("A new encounter’s name", "Later", then="Return")
    assert [encounter.name for encounter in master.state.encounters] == ["Later"]
    master.click("Delete")
    assert master.state.encounters == ()


def test_any_encounter_starts_from_the_keyboard(master: Master) -> None:
    master.open(*PARTY).press("O")
    master.pick("The Baron’s Wake")
    assert "The fight begins (The Baron’s Wake)" in master.log()


def test_events_and_malus_are_rewritten_and_restored(master: Master) -> None:
    card, first = PlayingCard(3, "hearts"), master.open().state
    for tab, omen_on in (("Events", event_on), ("Malus Verbis", malus_on)):
        master.tab("Prepare", tab)
        grid = master.page.currentWidget().grid
        master.click(grid.viewport().mapToGlobal(grid.visualItemRect(grid.item(1, 0)).center()))
        master.fill("Name", "Soot")
        master.fill("Text to read aloud", "It falls.")
        master.click("Add an effect")
        omen = omen_on(master.state, card)
        assert (omen.name, omen.text, omen.effects[-1]) == ("Soot", "It falls.", Effect("damage"))
        assert grid.item(1, 0).text() == "Soot"
        master.click("Restore")
        assert omen_on(master.state, card) == omen_on(first, card)


def test_stabilising_with_real_cards_on_the_aftermath_page(master: Master) -> None:
    master.open(*HURT).tab("Aftermath")
    master.click("Stabilise, difficulty 10")
    master.pick("Bruno")
    real_cards(master, "8 9")
    master.press("Return")
    assert master.state.heroes[0].hit_points == 5
    assert master.page.rows["h1"].treat.text().startswith("Treated")


def test_space_treats_and_then_gives_the_shares_as_they_were_typed(master: Master) -> None:
    master.open(*HURT).tab("Aftermath")
    master.fill(master.page.rows["h1"].share, "1", then="Return")
    master.press("Space")
    assert master.state.draw.kind == "healing"
    master.press("Space", "Space")
    assert ([hero.tokens for hero in master.state.heroes], master.state.reserve) == ([21, 23], 2)


def test_the_preview_of_a_rest_is_what_then_happens(master: Master) -> None:
    master.open(*HURT).tab("Aftermath")
    master.choose("Care for wounds", "Bruno")
    master.choose("Stays", "In hospital")
    master.click("2")
    assert master.page.rows["h1"].preview.text() == "HP 2/10 → 8/10\nNerve 1/4 → 3/4"
    master.click("Let 2 weeks pass")
    assert (master.state.heroes[0].hit_points, master.state.heroes[0].nerve) == (8, 3)
