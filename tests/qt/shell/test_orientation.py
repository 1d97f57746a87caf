"""Lists, headings and notices say where play stands now, not where it stood."""

import pytest
from PySide6.QtGui import QFontMetrics

from tests.games.newreality.table import KIRA, MOB
from tests.support.angoli import TAME_GHOUL
from tests.support.angoli_window import FIGHT
from tests.support.window import Master
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.angoli.model import commands as c
from vtt.games.newreality.model import commands as d20
from vtt.games.newreality.model.cards import Effect, HazardCard
from vtt.qt.art.lettering import body_font
from vtt.qt.widgets.shortening import shortened


def test_a_long_order_follows_whoever_acts(master: Master) -> None:
    master.open(*FIGHT, AddCreatures(TAME_GHOUL, 30, reveal=True))
    order = master.table.sides.order
    master.press(*["N"] * 30)
    (acting,) = (row for row in order.roster.rows if row.active)
    assert order.viewport().rect().contains(order.visualRect(order.roster.index_of(acting.key)))


@pytest.mark.parametrize(("name", "end"), [("Mushroom Shambler 12", "… 12"), ("Mushroom Shambler", "…")])
def test_a_name_that_is_cut_keeps_its_number(qapp, name: str, end: str) -> None:
    metrics = QFontMetrics(body_font(16))
    assert shortened(name, metrics, 90).endswith(end)
    assert metrics.horizontalAdvance(shortened(name, metrics, 90)) <= 90
    assert shortened(name, metrics, 900) == name


def test_the_notice_about_the_curtain_goes_as_it_rises(master: Master) -> None:
    master.open_sample().press("F5")
    assert "curtain" in master.notice
    master.press("B")
    assert master.notice == ""


def test_a_search_that_finds_nothing_shows_the_selected_back_again(master: Master) -> None:
    back = master.open_sample().table.sides.back
    selected = back.face
    master.press("Ctrl+K")
    master.type("sho")
    assert back.face != selected
    master.type("elace")
    assert back.face == selected


def test_the_tv_gives_no_one_the_turn_during_a_horror_check(master: Master) -> None:
    due = master.open_sample().campaign.game.public_view(master.state)
    assert (due.hand, due.turn, due.upcoming) == (None, "Horror", "then Bruno")
    assert not any(one.highlight for one in (*due.seats, *due.figures))
    master.press("Space")
    view = master.campaign.game.public_view(master.state)
    assert (view.hand.title, view.turn, view.upcoming) == ("Ada · Horror", "Horror", "then Bruno")


def test_an_extra_card_is_priced_only_while_it_can_be_bought(master: Master) -> None:
    odds = master.open(*FIGHT).page.panel.odds
    master.press("Space")
    assert odds.text.startswith("+1 card")
    master.press("X")
    assert odds.text.startswith("Replacing")


def test_space_after_the_aftermath_points_to_the_rest(master: Master) -> None:
    master.open(*FIGHT, c.SetNumber("c1", "hit_points", 0), c.SetNumber("c2", "hit_points", 0))
    master.press(*["Space"] * 4)
    assert master.notice.startswith("Only the rest is left")


D20_FIGHT = (AddHero(KIRA), AddCreatures(MOB, reveal=True), d20.StartFight())


def test_time_is_refused_in_a_fight_before_it_is_asked_for(master: Master) -> None:
    master.open(*D20_FIGHT, system="newreality").menu("Fight", "Let time pass…")
    assert master.dialog is None
    assert "fight" in master.notice


@pytest.mark.parametrize("private", [False, True])
def test_a_hazard_lies_on_the_table_under_its_name(master: Master, private: bool) -> None:
    vents = HazardCard(name="Vents", cd=16, effects=(Effect("damage", 3),), private=private)
    master.open(*D20_FIGHT, d20.AddHazard(vents), system="newreality")
    assert master.table.scene.dice[0].throw.label == "Vents"
    assert ("Vents" in repr(master.campaign.game.public_view(master.state))) != private
