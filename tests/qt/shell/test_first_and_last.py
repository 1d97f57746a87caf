"""The start of a campaign and the end of a game session."""

import datetime

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QComboBox

from tests.support.angoli_window import FIGHT
from tests.support.scenarios import FOES
from tests.support.solo import COMMANDS
from vtt.campaign.access import Access
from vtt.campaign.journal.export import recap_of
from vtt.campaign.journal.notes import Entry, Thread
from vtt.campaign.journal.story import Story
from vtt.features.stage.commands import AddCreatures, AddHero, EndFight
from vtt.packs.library import Library
from vtt.qt.pages.journal.recap import RecapCard

GUIDED = [("Angoli Oscuri", "Doctor", "Diamonds", "medicine"), ("New Reality", "Mage", "Will", "magic")]


def guide(master, archetype, score):
    master.click("New hero")
    master.type("Dott.ssa Livia Sarti")
    master.fill("Player’s name", "Giulia")
    master.click(archetype)
    master.fill(score, "5")
    master.click("Add to the party")


@pytest.mark.parametrize(("game", "archetype", "score", "skill"), GUIDED)
def test_a_campaign_starts_on_its_date_with_a_guided_hero(master, game, archetype, score, skill):
    master.start().click("New campaign")
    master.choose("Game", game)
    guide(master, archetype, score)
    master.fill("Day", "30")
    master.choose("Month", "February")
    master.fill("Year", "1926")
    master.click("Create")
    assert master.notice == "That month has no such day."
    master.choose("Month", "March")
    master.click("Create")
    (hero,) = (one.card for one in master.state.heroes)
    assert (hero.name, hero.player, getattr(hero, score.lower())) == ("Dott.ssa Livia Sarti", "Giulia", 5)
    assert hero.skills[0].name == skill
    assert master.page.context.ask(Access.today) == datetime.date(1926, 3, 30)
    (session,) = Story(master.campaign).sessions()
    assert (session.title, "30 March 1926" in session.date) == ("Session 1", True)


def test_a_solo_players_own_hero_takes_the_place_of_the_proposed_one(master):
    master.start().click("New campaign")
    master.choose("Way of playing", "Solo")
    guide(master, "Doctor", "Diamonds")
    master.click("Create")
    assert [hero.card.name for hero in master.state.heroes] == ["Dott.ssa Livia Sarti"]
    bar = master.window.menuBar()
    master.click(
        bar.mapToGlobal(
            bar.actionGeometry(next(one for one in bar.actions() if one.text() == "View")).center()
        )
    )
    listed = [entry.text() for entry in QApplication.activePopupWidget().actions() if entry.isVisible()]
    assert ("Bestiary" in listed, "Prepare" in listed, "Workshop" in listed) == (True, False, False)


def test_the_party_page_guides_a_hero_too(master):
    master.open().tab("Party")
    guide(master, "Veteran", "Spades")
    assert (master.page.shown, master.state.heroes[0].card.spades) == ("h1", 5)


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_only_the_recaps_button_starts_the_session_after_an_ended_one(master, system):
    master.open_sample(system).click("Session 1")
    master.pick("End the session")
    assert master.log(public=True)[-1] == "End of session 1"
    assert master.visible(RecapCard)
    path = master.campaign.path
    master.start().window.open_file(path)
    master.settle()
    assert (master.state.session, master.offers("Session 1 ended")) == (1, True)
    master.click("Start session 2")
    assert (master.state.session, master.visible(RecapCard), master.offers("Session 2 ·")) == (2, [], True)


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        ([EndFight("victory")], "The party defeated Ghoul × 2."),
        ([EndFight("retreat")], "The party retreated before Ghoul × 2."),
        ([], "The fight with Ghoul × 2 is still under way."),
    ],
)
def test_the_recap_tells_a_past_fight_in_the_past(master, ending, told):
    context = master.open(*FIGHT[:-1]).page.context
    for command in (FIGHT[-1], *ending):
        context.submit(command)
    assert context.ask(Access.recap).lately == [told]


def test_the_public_recap_has_nothing_private(master):
    notes = master.open().campaign.notes
    for private in (False, True):
        notes.save(Entry(text=f"Entry {private}", private=private))
        notes.save(Thread(name=f"Thread {private}", private=private))
    recap = recap_of(master.campaign, public=True)
    assert (recap.lately, [one.name for one in recap.threads]) == (["Entry False"], ["Thread False"])


def test_a_new_campaign_names_the_rules_that_are_not_the_rulebooks(master):
    master.start().click("New campaign")
    master.choose("Game", "Angoli Oscuri")
    assert "they play the rulebook" in master.texts()
    master.choose("Way of playing", "Solo")
    assert "Unlike the rulebook: Solo mercy." in master.texts()
    master.click("House rules")
    master.find(QComboBox, "Solo mercy").setFocus()
    master.press("Up")
    assert "they play the rulebook" in master.texts()


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_the_title_over_the_controls_has_a_heros_short_name(master, system):
    hero = next(card for card in Library().cards(system) if card.kind == "hero")
    long = replace(hero, name="Maria Addolorata Castiglioni dell’Acquaviva", short_name="")
    foe = next(card for card in Library().cards(system) if card.id.endswith(f"/{FOES[system]}"))
    master.open(AddHero(long), AddCreatures(foe, reveal=True), COMMANDS[system].StartFight(), system=system)
    panel, titles = master.table.panel, set()
    for _step in range(8):
        titles.add((panel if system == "angoli" else panel.controls).title.text)
        master.press("Space")
    assert "Maria" in str(titles)
    assert "Castiglioni" not in str(titles)


def test_the_samples_purses_are_no_award(master):
    log = "\n".join(master.open_sample().log())
    assert "(starting tokens)" in log
    assert "award" not in log
