"""Sheets, and what heroes buy and use."""

from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton
from pytestqt.qtbot import QtBot

from tests.support.angoli_window import FIGHT, PARTY
from tests.support.window import Master
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Effect, Skill, Weapon
from vtt.qt.pages.rewards.stall import TileButton


def _add(master: Master, beside: str, *path: str) -> None:
    """Clicks the Add button on the line of a heading."""
    from_heading = next(one for one in master.visible(QLabel) if one.text() == beside)
    buttons = [one for one in from_heading.parentWidget().findChildren(QPushButton) if "Add" in one.text()]
    master.click(min(buttons, key=lambda one: abs(one.y() - from_heading.y())))
    master.pick(*path)


def test_a_hero_is_written_on_one_page(master: Master) -> None:
    master.open().tab("Party")
    master.fill("Hero’s name", "Zeno", then="Return")
    master.fill("Hearts", "5")
    master.fill("Hit Points", "14")
    _add(master, "Skills", "Medicine")
    master.fill("Rank", "2")
    _add(master, "Weapons")
    master.fill(master.find(QLineEdit, "Weapon"), "Cane")
    master.fill("Traits", "Tall, Afraid of moths")
    master.fill("Description", "A vicar.")
    master.click("Physical deck")
    master.start().click("Continue")
    (hero,) = master.state.heroes
    assert (hero.card.name, hero.card.hearts, hero.hit_points, hero.nerve) == ("Zeno", 5, 14, 7)
    assert (hero.card.skills, hero.card.weapons) == ((Skill("medicine", "diamonds", 2),), (Weapon("Cane"),))
    assert (hero.card.words, hero.card.description) == (("Tall", "Afraid of moths"), "A vicar.")
    assert hero.card.physical_deck


def test_text_still_in_a_field_goes_to_its_own_hero_however_it_is_left(master: Master) -> None:
    master.open(*PARTY).tab("Party")
    master.fill("Name", "Adele", then="")
    master.click(master.cell(master.page.party, "Bruno"))
    master.fill("Description", "A stoker.", then="Ctrl+1")
    master.press("Ctrl+2")
    master.fill("Armour", "3", then="")
    master.start().click("Continue")
    sheets = [(hero.card.name, hero.card.description, hero.card.armour) for hero in master.state.heroes]
    assert sheets == [("Adele", "", 0), ("Bruno", "A stoker.", 3)]


def test_a_portrait_is_chosen_and_kept_in_the_campaign(master: Master, qtbot: QtBot, tmp_path: Path) -> None:
    photo, broken = tmp_path / "è.png", tmp_path / "broken.png"
    Image.new("RGB", (300, 400), "red").save(photo)
    broken.write_text("not a picture")
    master.open(*PARTY).tab("Party")
    for file, done in ((broken, lambda: master.notice), (photo, lambda: master.state.heroes[0].card.picture)):
        assert not master.state.heroes[0].card.picture
        master.click("Portrait")
        master.pick("From a picture…")
        master.choose_file(file)
        if file is photo:
            master.click("Use this picture")
        qtbot.waitUntil(lambda done=done: bool(done()))
    photo.unlink()
    master.start().click("Continue")
    assert master.campaign.picture(master.window.stage.seats["h1"].seat.front.picture).startswith(b"RIFF")


def test_an_item_is_written_and_used_with_its_stake(master: Master) -> None:
    master.open(*FIGHT).tab("Party")
    _add(master, "Items", "Write an item")
    master.click("Apply")
    assert master.notice == "Give it a name."
    master.fill("Name", "Flare")
    master.fill("Stake", "2")
    master.click("Add an effect")
    master.fill("Amount", "4")
    master.choose("Target", "One foe")
    master.click("Apply")
    assert master.state.heroes[0].card.items[0].effects == (Effect("damage", 4),)
    master.tab("Table")
    master.press("N")
    master.right_click(master.spot("h1"))
    master.pick("Use Flare", "Ghoul 2")
    assert (master.state.creatures[1].hit_points, master.state.heroes[0].tokens, master.state.pot) == (
        2,
        18,
        8,
    )


def test_a_spell_is_learned_for_its_sacrifice_and_cast(master: Master) -> None:
    master.open(*FIGHT).tab("Party")
    master.click(master.cell(master.page.party, "Bruno"))
    master.click("Grow")
    master.click("Dry Drowning")
    master.press("Ctrl+1", "U")
    master.pick("Cast Dry Drowning", "Ghoul 1")
    assert (master.state.destroyed, master.state.creatures[0].hit_points) == (5, 1)


def test_an_ally_joins_the_order(master: Master) -> None:
    master.open(*FIGHT).press("U")
    master.pick("Call an ally", "Constable")
    assert master.index(master.table.sides.order, "Constable").isValid()
    assert master.state.heroes[1].tokens == 17


def test_growth_is_paid_for_and_what_cannot_be_is_dimmed(master: Master) -> None:
    master.open(*PARTY).tab("Party")
    master.click("Grow")
    master.click("Athletics")
    dear = [one.tile.tag.dim for one in master.visible(TileButton) if one.tile.tag.price == "12"]
    assert (dear, master.offers("Shop")) == ([True] * 4, False)
    master.click("Sheet")
    assert (master.find(QLineEdit, "Athletics").text(), master.state.heroes[0].tokens) == ("9", 10)


def test_the_ledger_explains_a_purse(master: Master) -> None:
    master.open(*FIGHT).tab("Party")
    master.click("Special award")
    master.fill("Why", "A fine speech", then="Return")
    master.choose("Ledger", "Ada (21)")
    ledger = master.page.ledger
    lines = [ledger.index(row).data() for row in range(ledger.rowCount())]
    assert "A fine speech" in lines[0]
    assert "A fine speech" not in "".join(master.log(public=True))
    assert not any("Bruno" in line or "Ghoul" in line for line in lines)


def test_once_only_limits_are_shown_and_a_new_session_gives_one_back(master: Master) -> None:
    master.open(*FIGHT, c.Advance(), c.BuyCard(), c.ReplaceCard("h2", 0)).tab("Party")

    def limits() -> list[str]:
        return [master.index(master.page.party, "Bruno", column).data() for column in (4, 5)]

    assert limits() == ["used", "used"]
    master.click("Session 1")
    master.pick("Start a new session")
    assert limits() == ["used", "✓"]
