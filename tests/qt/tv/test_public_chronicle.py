"""The Public chronicle shows what was on the TV with the curtain up."""

import json

import pytest

from tests.support.adventures import card, shipped, solo_setup
from tests.support.campaigns import new_campaign
from tests.support.solo import COMMANDS
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.export import chronicle_of
from vtt.campaign.journal.markdown import markdown
from vtt.display import Scenery
from vtt.features.stage.commands import AddCreatures, Remove
from vtt.features.stage.staging import BackToTable, SetAlias, ShowAs, ShowScenery
from vtt.games import GAMES
from vtt.storage.journal import first_place

MAP, LETTER = [one.picture for one in shipped("angoli") if one.kind == "scene"][:2]
SCENE, HANDOUT = ShowScenery(Scenery(MAP)), ShowScenery(Scenery(LETTER, handout=True))

both_games = pytest.mark.parametrize("system", GAMES)


def do(master, *commands):
    for command in commands:
        assert master.window.open_campaign.context.submit(command)
        master.settle()


def pictures(campaign, public=True):
    return [one.picture for one in chronicle_of(campaign, public=public).episodes if one.kind == "backdrop"]


def behind_the_curtain(master, system="angoli"):
    master.open_sample(system).press("F5")
    assert master.window.stage.blacked_out
    return master


@both_games
def test_a_handout_that_is_taken_away_behind_the_curtain_is_private(master, system):
    do(behind_the_curtain(master, system), HANDOUT, BackToTable())
    master.press("B")
    assert pictures(master.campaign) == []
    assert pictures(master.campaign, public=False) == [LETTER]


def test_raising_the_curtain_publishes_what_is_in_front_and_nothing_that_it_covers(master):
    do(behind_the_curtain(master), SCENE, HANDOUT)
    master.press("B")
    assert pictures(master.campaign) == [LETTER]
    do(master, BackToTable())
    path = master.campaign.path
    master.quit()
    with Campaign(path, writable=False) as campaign:
        campaign.verify()
        assert pictures(campaign) == [MAP, LETTER]


def test_a_scene_that_is_drawn_behind_a_back_is_seen(master):
    do(behind_the_curtain(master), SCENE, ShowAs("c1", "back"))
    assert pictures(master.campaign) == []
    master.press("B")
    assert pictures(master.campaign) == [MAP]


def test_nothing_is_seen_while_the_players_window_is_closed(master):
    do(master.open_sample(), HANDOUT, SCENE)
    assert pictures(master.campaign) == []
    master.window.tv.open(live=True)
    master.settle()
    assert pictures(master.campaign) == [MAP]


def test_a_picture_is_public_where_it_was_shown_and_not_where_it_was_tried_out(master):
    do(behind_the_curtain(master), HANDOUT, BackToTable())
    master.press("B")
    do(master, SCENE, HANDOUT)
    assert pictures(master.campaign) == [MAP, LETTER]


def test_a_solo_players_pictures_need_no_tv(master):
    do(master.open(*solo_setup("angoli", "ada")), SCENE)
    assert pictures(master.campaign) == [MAP]


def test_a_picture_that_the_first_release_noted_stays_public(tmp_path):
    with new_campaign(tmp_path / "old.gettone") as campaign:
        place = first_place(campaign.head) + 99
        noted = {"place": place, "kind": "backdrop", "picture": MAP}
        with campaign.tables.database.writing():
            campaign.tables.put_beat(place, "backdrop", json.dumps(noted).encode())
        assert pictures(campaign) == [MAP]


@both_games
@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("cover_up", ["hidden", "renamed"])
def test_a_creature_that_was_only_behind_the_curtain_is_not_in_the_fight(master, system, live, cover_up):
    behind_the_curtain(master, system).press(*["B"] * live)
    do(
        master,
        AddCreatures(GAMES[system].card_types["creature"](name="Lurker"), reveal=True),
    )
    lurker = master.state.creatures[-1].id
    do(master, ShowAs(lurker, "absent") if cover_up == "hidden" else SetAlias((lurker,), "Shape"))
    master.press(*["B"] * (not live))
    public = markdown(chronicle_of(master.campaign, blows=True))
    assert ("Lurker" in public) is live
    assert ("Shape" in public) is (cover_up == "renamed")
    assert "Lurker" in markdown(chronicle_of(master.campaign, public=False, blows=True))


def test_the_tv_menu_drops_an_alias_that_no_creature_bears(master):
    _commands, ghoul = COMMANDS["angoli"], card("angoli", "ghoul")
    master.open(AddCreatures(ghoul), SetAlias(("c1",), "Shape"), Remove("c1"))
    master.click(master.table.sides.preview)
    master.pick("Drop an alias", "Shape → Ghoul")
    do(master, AddCreatures(ghoul))
    assert master.state.creatures[0].alias == ""
