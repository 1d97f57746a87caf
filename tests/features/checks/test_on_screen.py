"""What the screens show while a check is open, and when it is over."""

import pytest
from msgspec.structs import replace

from tests.features.checks.test_calls import DOOR, _against_anselmo, table
from tests.support.angoli import TAME_GHOUL
from vtt.campaign.access import Refused
from vtt.display import PlayingCard
from vtt.features.adventure.running import ShowScene, StartSceneFight
from vtt.features.checks.model import Consequence, Task
from vtt.features.stage.commands import AddCreatures
from vtt.features.stage.presenting import ShowBoard
from vtt.features.stage.staging import BackToTable
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.rules.checks import CallCheck
from vtt.games.angoli.rules.real_cards import read_real_draw
from vtt.games.newreality.model.commands import Advance, Check
from vtt.games.newreality.rules import checks as rolls

__all__ = ["table"]


def test_the_card_to_beat_lies_beside_the_heros_draw(table):
    at = table().do(AddCreatures(TAME_GHOUL, reveal=True), CallCheck(("h1",), replace(DOOR, opponent="c1")))
    assert at.tv.hand.rival is None
    at.cards("4 10")
    at.access.send(read_real_draw("J 3"), force=True)
    assert (at.tv.hand.rival, at.tv.hand.to_beat) == (PlayingCard(10), "10 to beat")


def test_someone_off_the_table_shows_their_best_card_and_not_their_name(table):
    at = table(change=_against_anselmo).prepared("Ada")
    (resisted,) = (one for one in at.campaign.history(limit=1)[0].events if getattr(one, "resisting", False))
    assert at.tv.hand.rival == max(resisted.roll.cards, key=lambda card: card.rank)
    assert "Anselmo" not in repr(at.tv)


def test_someone_off_the_table_shows_their_die_and_not_their_total(table):
    at = table(
        "newreality", lambda text: _against_anselmo(text).replace('as = "slime"', 'as = "red-duelist"')
    )
    resisted = at.prepared("Ada").campaign.history(limit=1)[0].events[0]
    theirs = at.tv.contest.throws[1]
    assert (theirs.label, theirs.face, theirs.total) == ("Opponent", resisted.roll.die, "")


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_a_fight_waits_for_the_open_check(table, system):
    at = table(system)
    if system == "angoli":
        at.prepared("Ada")
    else:
        at.do(rolls.CallCheck((Check("h1", "will", opponent="h2"),), Task(skill="will")))
    with pytest.raises(Refused, match="Finish the open check first"):
        at.do(StartSceneFight("crypt"))
    while at.campaign.game.storyteller.busy(at.state):
        at.do(c.Advance() if system == "angoli" else Advance())
    assert at.do(StartSceneFight("crypt")).state.fight


@pytest.mark.parametrize(
    ("hands", "read"),
    [(["3 4"], []), (["K 4"], ["Gives."]), (["3 4", "3 5"], ["Holds."]), (["K 4", "3 5"], ["Gives."])],
)
def test_the_master_reads_a_groups_outcome_only_once_it_is_certain(table, hands, read):
    task = replace(DOOR, success=Consequence("Gives."), failure=Consequence("Holds."))
    at = table().do(CallCheck(("h1", "h2"), task))
    assert at.access.view().controls.title == "Ada · Clubs ♣"
    at.cards(*hands[:-1])
    at.access.send(read_real_draw(hands[-1]), force=True)
    assert [text for text in ("Gives.", "Holds.") if text in at.access.view().controls.text] == read


def test_the_dice_of_a_free_check_are_taken_off_as_a_card_is(table):
    at = table("newreality").do(ShowScene("quay"), rolls.CallCheck((Check("h1", "will", 9),), Task()))
    assert at.access.view().header.table_covered
    assert (at.do(BackToTable()).tv.contest, at.tv.heading) == (None, "The Quay")
    assert not at.access.view().header.table_covered


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_a_scene_that_begins_with_its_fight_is_named_and_remembered(table, system):
    at = table(system).do(StartSceneFight("crypt"))
    assert (at.tv.place, "The Crypt" in at.log(public=True)) == ("The Crypt", False)
    at.access.note_shown(at.tv)
    assert "The Crypt" in at.log(public=True)
    assert "The Crypt" in repr(at.access.chronicle(public=True))


def test_the_recap_on_the_tv_reaches_back_past_an_evenings_checks(table):
    at = table("newreality")
    for scene in ("quay", "rectory", "crypt", "quay"):
        at.access.note_shown(at.do(ShowScene(scene)).tv)
        at.do(*[rolls.CallCheck((Check("h1", "will", 9),), Task(attempt="Listen"))] * 4)
    assert at.do(ShowBoard("recap")).tv.shown.lines == ("The Quay", "The Rectory", "The Crypt", "The Quay")
