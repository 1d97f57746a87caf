"""Sheets, talents, items, hazards, statuses and effects are written in the window, and then play."""

from PySide6.QtWidgets import QCheckBox

from tests.games.newreality.table import BORIN, KIRA, MOB, with_talent
from tests.support.newreality_window import Referee
from tests.support.sheets import add_button
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect


def _add_to(referee: Referee, part: str, entry: str) -> None:
    referee.click(add_button(referee, referee.page.sheet.form.fields[part]))
    if entry:
        referee.pick(entry)


def test_a_sheet_is_written_from_nothing_and_its_numbers_are_rolled(referee: Referee) -> None:
    referee.sit(MOB, fight=False).tab("Party")
    referee.fill("Hero’s name", "Nino", then="Return")
    referee.fill("Dexterity", "12")
    referee.fill("Special rules", "Afraid of geese")
    _add_to(referee, "skills", "Melee")
    referee.fill("Rank", "4")
    _add_to(referee, "weapons", "")
    referee.fill("Damage", "5")
    referee.fill("Will", "lots")
    assert referee.notice
    referee.tab("Table")
    referee.on("h1", "Attack, talent or item…")
    referee.fill("Real die", "10", then="Return")
    (attack,) = referee.events(e.Attacked)
    assert (attack.strike.roll.total, attack.damage) == (26, 17)
    assert referee.state.heroes[0].card.special_rules == "Afraid of geese"


def test_a_written_talent_puts_its_status_on_the_target(referee: Referee) -> None:
    referee.sit(KIRA, MOB).tab("Party")
    _add_to(referee, "talents", "Write a talent…")
    referee.click("Apply")
    assert referee.notice == "Give it a name."
    referee.fill("Name", "Sand")
    referee.choose("Attack", "Melee attack")
    referee.click("Add an effect")
    referee.choose("Effect", "Status")
    referee.choose("Status", "BLINDNESS")
    referee.click("Apply")
    referee.tab("Table")
    referee.choose("Action", "Sand")
    referee.dice(15)
    assert "BLINDNESS" in str(referee.table.scene.pieces["c1"].piece.badges[0])


def test_a_shape_makes_a_talent_an_area_and_another_target_takes_it_away(referee: Referee) -> None:
    referee.sit(KIRA, MOB).tab("Party")
    _add_to(referee, "talents", "Write a talent…")
    referee.fill("Name", "Blast")
    referee.choose("Shape", "Cone")
    referee.choose("Target", "Several targets")
    assert referee.dialog.form.value().shape == ""
    referee.choose("Shape", "Circle")
    referee.fill("Size", "4")
    referee.fill("Range", "12")
    referee.click("Apply")
    (talent,) = referee.state.heroes[0].card.talents
    assert (talent.target, talent.shape, talent.size, talent.range) == ("area", "circle", 4, 12)


def test_a_written_potion_is_drunk_and_used_up(referee: Referee) -> None:
    referee.sit(KIRA, MOB).edit_cell(referee.table.sides.order, "Kira", 1, "10")
    referee.tab("Party")
    _add_to(referee, "items", "Write an item…")
    referee.fill("Name", "Broth")
    referee.click("Potion")
    referee.click("Add an effect")
    referee.choose("Effect", "Healing")
    referee.fill("Amount", "7")
    referee.click("Apply")
    referee.tab("Table")
    referee.slot("extra", "Drink Broth")
    assert (referee.hit_points("h1"), referee.state.heroes[0].card.items) == (17, ())


def test_a_written_hazard_hinders_those_inside_until_they_leave(referee: Referee) -> None:
    referee.sit(KIRA, MOB).press("E")
    referee.pick("Write a hazard…")
    referee.fill("Name", "Fog")
    referee.click("Add an effect")
    referee.fill("Amount", "-3")
    referee.click("Apply")
    assert referee.controls.words.text.startswith("+16")
    referee.click("Fog")
    referee.pick("Fog", "Kira")
    assert referee.controls.words.text.startswith("+19")


def test_a_written_status_denies_its_slot(referee: Referee) -> None:
    referee.sit(KIRA, MOB).tab("Prepare", "Statuses")
    referee.fill("A new status’s name", "Sleep", then="Return")
    assert referee.notice == "There is already a status of that name."
    referee.fill("A new status’s name", "Hiccups", then="Return")
    referee.click("Extra action")
    referee.tab("Table")
    referee.on("h1", "Effects", "Status", "HICCUPS")
    assert referee.controls.slots.buttons["extra"].text() == "⊘ Extra"


def test_a_written_npc_arrives_hidden_and_rolls_like_a_hero(referee: Referee) -> None:
    referee.sit(KIRA, fight=False, mode="quest").menu("Cards", "A new NPC…")
    referee.click("Apply")
    assert referee.notice == "Give it a name."
    referee.fill("Name", "Warden")
    referee.fill("Strength", "11")
    referee.click("Apply")
    assert not referee.window.stage.figures
    referee.press("V")
    referee.on("c1", "Attack, talent or item…")
    referee.fill("Real die", "9", then="Return")
    assert referee.state.find("h1").incoming[0].roll.total == 20


def test_a_mob_is_edited_in_play(referee: Referee) -> None:
    referee.sit(KIRA, MOB).on("c1", "Edit this card…")
    referee.fill("Defence CD", "19", then="Return")
    referee.dice(1)
    assert referee.hit_points("c1") == 20


def test_a_buff_needs_no_roll_unless_it_is_refused(referee: Referee) -> None:
    referee.sit(with_talent(KIRA, Effect("shield", 10), name="Ward"), BORIN, MOB)
    for refused in (False, True):
        referee.press("U")
        referee.choose("Action", "Ward")
        referee.click("Borin")
        if refused:
            referee.click("refuses it")
            referee.fill("Real die", "3")
        referee.click("Do it")
        borin = referee.state.find("h2")
        assert (len(borin.effects), len(borin.incoming)) == ((0, 1) if refused else (1, 0))
        referee.press("Ctrl+Z")


def test_a_private_effect_leaves_the_tv_unchanged_until_it_is_shown(referee: Referee) -> None:
    referee.sit(KIRA, MOB).window.players.show()
    assert referee.badges_on_tv("h1") == ()

    def tv():
        referee.window.stage.motion.finish()
        return referee.window.players.grab().toImage()

    before = tv()
    referee.on("h1", "Effects", "Another effect…")
    referee.fill("Its source", "Curse")
    referee.click(referee.find(QCheckBox, "Private"))
    referee.click("Apply")
    (badge,) = referee.table.scene.seats["h1"].seat.badges
    assert str(badge).startswith("Curse")
    assert tv() == before
    assert "Curse" not in "".join(referee.log(public=True))
    referee.on("h1", "Effects", "all rolls −2 (3), private", "Show it to the players")
    assert len(referee.badges_on_tv("h1")) == 1
    assert tv() != before
