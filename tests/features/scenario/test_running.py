"""A master's scenario, from its pack to the players' view, in both games."""

import shutil
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.support.scenarios import do, evening, own_card, told_in_public, write_pack
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Clock
from vtt.campaign.journal.story import Story
from vtt.campaign.views import adventure, at_hand, scenario
from vtt.display import Handout
from vtt.engine.actions import later
from vtt.features.adventure.running import OpenScene, ShowScene, StartSceneFight
from vtt.features.scenario.menus import carried
from vtt.features.stage.presenting import PutAside, SetAside, ShowBoard
from vtt.features.stage.staging import BackToTable
from vtt.features.table import keys
from vtt.games import GAMES
from vtt.packs.checking import check_pack
from vtt.packs.library import Library

pytestmark = pytest.mark.parametrize("system", GAMES)


@pytest.fixture
def table(tmp_path, system):
    campaign, access = evening(tmp_path / "eels.gettone", system)
    with campaign:
        yield campaign, access


def show(access, key, *, seen=True):
    do(access, later(at_hand.show, key))
    if seen:
        access.note_shown(access.public_view())


def board(access):
    access.send(ShowBoard("clues"))
    names = [clue.front.name for clue in access.public_view().shown.clues]
    access.send(BackToTable())
    return names


def test_a_scene_is_shown_only_when_asked_and_stays_behind_its_fight(table, system):
    campaign, access = table
    before = access.public_view()
    access.send(OpenScene("rectory"))
    assert access.public_view() == before
    assert "The Eels" not in [cover.spread.title for cover in access.ask(adventure.shelf)]
    access.send(ShowScene("quay"))
    view = access.public_view()
    assert (view.heading, campaign.picture(view.track.key)[:4]) == ("The Quay", b"RIFF")
    access.send(ShowScene("rectory"))
    access.send(StartSceneFight("crypt"))
    access.send(SetAside("order", True))
    view = access.public_view()
    assert (view.scenery.picture, view.track) == (own_card(access.library, system, "quay").picture, None)
    assert {turn.front for turn in view.order} == {one.front for one in (*view.seats, *view.figures)}
    assert (len(view.order), sum(turn.acting for turn in view.order)) == (3, 1)


def test_a_person_is_no_fighter_until_the_master_says_so(table):
    campaign, access = table
    show(access, "eels/anselmo")
    shown = access.public_view().shown
    assert (shown.front.name, shown.text) == ("Don Anselmo", "")
    assert not campaign.state.creatures
    do(
        access,
        next(one.does for one in access.ask(at_hand.menu, "eels/anselmo") if one and "fight" in one.label),
    )
    [fighter], model = campaign.state.creatures, access.ask(at_hand.find, "eels/anselmo").fights_as
    model = next(card for card in access.library.cards(campaign.game.id) if card.id.endswith(f"/{model}"))
    assert (fighter.card.name, fighter.hit_points) == ("Don Anselmo", model.hit_points)


def test_what_is_given_is_on_the_sheet_and_can_be_taken_back(table):
    campaign, access = table
    for key in ("eels/key", "eels/lamp"):
        do(access, later(at_hand.give, key, "h2"))
    assert [[one.label for one in access.ask(carried, hero)] for hero in ("h1", "h2")] == [[], ["A wet key"]]
    assert "Storm lamp" in repr(campaign.state.heroes[1].card.items)
    assert board(access) == ["A wet key"]
    access.send(PutAside("eels/key"))
    assert (access.ask(carried, "h2"), board(access)) == ((), [])


def test_only_what_was_on_the_tv_with_the_curtain_up_is_known(table):
    campaign, access = table
    for key in ("", "eels/salt"):
        show(access, key, seen=False)
    assert board(access) == []
    assert "Quay" not in (told := told_in_public(campaign, access))
    assert "Salt" not in told
    for key in ("eels/salt", ""):
        show(access, key)
    assert board(access) == ["Salt on the stairs"]
    lines = [str(line) for moment in campaign.history() for line in campaign.lines(moment, public=True)]
    assert lines[:2] == ["Clue: Salt on the stairs (It leads down.)", "The Quay"]
    scenes = [
        [(one.title, one.text) for one in Story(campaign, public=public).read() if one.kind == "scene"]
        for public in (True, False)
    ]
    assert scenes == [[("The Quay", "")], [("The Quay", "SECRET the ferry is late.")]]


def test_an_edit_reaches_the_table_and_outlasts_undo(table, system):
    _campaign, access = table
    show(access, "eels/letter")
    access.send(OpenScene("rectory"))
    access.library.reload(
        write_pack(system, lambda text: text.replace("at once", "soon").replace("paid", "dead"))
    )
    do(access, later(scenario.catch_up))
    assert access.public_view().shown == Handout(
        "The bishop's letter", "", "Come soon. Tell nobody.", "letter"
    )
    assert access.undo()
    assert access.undo()
    assert access.ask(scenario.evening).notes.secrets == "SECRET the ferryman is dead."
    assert access.ask(scenario.catch_up) is None


def test_the_campaign_keeps_the_evening_when_its_pack_has_gone(table, system):
    campaign, access = table
    access.send(ShowScene("quay"))
    folder, view = write_pack(system), access.public_view()
    (folder / "rain.wav").unlink()
    access.library.reload(folder)
    do(access, later(scenario.catch_up))
    assert not access.ask(scenario.evening).notes.sound.missing
    shutil.rmtree(folder)
    with Campaign(campaign.path, writable=False) as copy:
        copy.verify()
        assert (copy.picture(view.scenery.picture)[1:4], copy.picture(view.track.key)[:4]) == (
            b"PNG",
            b"RIFF",
        )


def test_no_key_of_the_scene_is_also_the_games(table):
    _campaign, access = table
    menus = (access.ask(scenario.keys), *access.ask(keys.menus).values())
    counts = Counter(action.key for menu in menus for action in menu if action and action.key)
    assert [key for key, count in counts.items() if count > 1] == []


def test_a_card_is_still_on_air_under_a_line_of_text(table):
    campaign, access = table
    show(access, "eels/salt")
    staging = campaign.state.staging
    campaign.state.staging = replace(staging, scenery=replace(staging.scenery, text="A false bottom."))
    assert [access.ask(at_hand.is_on_air, key) for key in ("eels/salt", "eels/key", "")] == [
        True,
        False,
        False,
    ]


def test_private_clocks_stay_off_the_tv(table):
    campaign, access = table
    campaign.notes.save(Clock(name="The tide", filled=2))
    campaign.notes.save(Clock(name="The Mother wakes", private=True))
    assert access.public_view().clocks == ()
    do(access, later(scenario.ask_for, "clocks"))
    assert [(one.label, one.value, one.maximum) for one in access.public_view().clocks] == [
        ("The tide", 2, 6)
    ]


def test_missing_files_leave_their_names(tmp_path, system):
    folder = write_pack(system)
    for name in ("rain.wav", "quay.png"):
        (folder / name).unlink()
    campaign, access = evening(tmp_path / "eels.gettone", system)
    with campaign:
        assert sorted(problem.field for problem in access.library.problems) == ["picture", "sound"]
        access.send(ShowScene("quay"))
        sound = access.ask(scenario.evening).notes.sound
        assert (access.public_view().heading, sound.name, sound.missing) == ("The Quay", "rain", True)


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('people = ["anselmo"]', 'people = ["key"]', "wrong kind of card"),
        ('gives = ["key"]', 'gives = ["kye"]', "“kye”"),
        ('attempt = "Search the desk"', 'attempt = ""', "checks[1].attempt"),
        ('fights_as = "', 'fights_as = "x', "fights_as"),
        ('"rain.wav"', '"quay.png"', "quay.png is damaged, or is not an MP3"),
    ],
)
def test_a_mistake_is_named(system, right, wrong, said):
    folder = write_pack(system, lambda text: text.replace(right, wrong))
    [problem] = check_pack(Library(), folder)[1]
    assert said in str(problem)
