"""Who stands on a map, and what the TV's frame does."""

import pytest
from msgspec.structs import replace

from tests.support.maps import CELLAR, CRYPT, HALL, HOUSE, KEY
from vtt.campaign.access import Refused
from vtt.campaign.views import at_hand, maps, scenario
from vtt.display import Camera, MapSpot, Scenery
from vtt.engine.actions import Select
from vtt.features.adventure.cards import PersonCard
from vtt.features.adventure.format import Scene
from vtt.features.adventure.running import BeginScenario, SaveScenario, ShowScene, StartSceneFight
from vtt.features.maps import commands as c
from vtt.features.stage.commands import AddCreatures, EndFight, Hide, Reveal, StartEncounter
from vtt.features.stage.presenting import ShowProp
from vtt.features.stage.props import Prop
from vtt.features.stage.staging import BackToTable, ShowScenery
from vtt.features.table import keys


def foes(view):
    return [chip for chip in view.chips if chip.side == "foe"]


def test_a_pin_springs_its_encounter_in_its_own_room(either):
    encounter, pin = either.card("encounter"), MapSpot("pin", "tomb")
    either.do(maps.take(either.master, encounter, 1, CRYPT))
    either.do(either.pick(maps.menu(either.master, pin), "Spring:"))
    places = {chip.at for chip in foes(either.public)}
    assert either.campaign.state.fight
    assert len(places) == sum(foe.count for foe in encounter.foes if not foe.hidden) > 1
    assert CRYPT in places
    assert all(map(HOUSE.rooms[1].holds, places))
    assert (either.clear((11, 9), CELLAR), either.own.pins[0].spent) == ([True, False], True)
    key = foes(either.own)[0].key
    assert maps.click(either.master, MapSpot("chip", key)).outcomes[-1] == Select(key)
    either.do(either.pick(maps.menu(either.master, pin), "Spring again"))
    assert len({chip.at for chip in foes(either.public)}) == 2 * len(places)
    either.master.undo()
    either.master.undo()
    assert (either.campaign.state.fight, foes(either.own), either.clear(CRYPT)) == (None, [], [False])


def test_creatures_wait_under_the_fog_and_are_numbered_as_they_are_seen(either):
    card = either.card("creature")
    either.do(maps.take(either.master, card, 2, CRYPT), maps.take(either.master, card, 1, CELLAR))
    assert [chip.unseen for chip in foes(either.own)] == [True] * 3
    either.do(c.SetFog(KEY, c.UpToWalls(CELLAR)))
    [figure] = either.tv.public_view().figures
    assert not figure.front.name[-1].isdigit()
    assert [(chip.key, chip.at) for chip in foes(either.public)] == [(figure.key, CELLAR)]
    either.do(Hide("c3"), c.SetFog(KEY, c.InRoom("hall")))
    assert foes(either.public) == []
    # To reveal one is to lift the fog from it.
    either.do(Reveal(("c1",)))
    assert [chip.at for chip in foes(either.public)] == [CRYPT]


def test_those_who_wait_in_other_rooms_are_not_a_fights_reserves(either):
    start = StartEncounter(either.card("encounter"))
    either.do(maps.take(either.master, either.card("creature"), 1, CELLAR), start, EndFight("victory"), start)
    assert "c1" not in keys.unseen(either.master)
    assert [(chip.key, chip.unseen) for chip in foes(either.own)] == [("c1", True)]


def test_a_scenes_map_lies_in_its_tray_stays_for_its_fight_and_goes_for_its_picture(table):
    story, encounter = table.card("adventure"), table.card("encounter")
    scene = Scene("crypt", picture="vault", map="house", encounter="foes")
    story = type(story)(name="Night", id="night", scenes=(scene,), cards={"house": HOUSE, "foes": encounter})
    table.do(SaveScenario(story), BeginScenario(story.id), StartSceneFight("crypt"))
    assert [(tile.key, tile.mark) for tile in scenario.tray(table.master, "").cards[1:]] == [(KEY, "on_air")]
    table.do(ShowScene("crypt"))
    assert table.public is None


def test_a_person_who_is_made_to_fight_stays_where_they_stood(table):
    person = PersonCard(name="Priest", id="test/priest", secret="He feeds it")
    table.do(c.SetFog(KEY, c.Everywhere()), maps.take(table.master, person, 1, CELLAR))
    assert [chip.front.name for chip in table.public.chips if chip.side == "person"] == ["Priest"]
    table.do(table.pick(maps.menu(table.master, MapSpot("chip", person.id)), "Hide"))
    assert len(table.public.chips) == 4
    table.do(AddCreatures(replace(table.card("creature"), id=person.id, name="Priest"), reveal=True))
    assert [(chip.side, chip.at) for chip in table.own.chips[4:]] == [("foe", CELLAR)]


def test_each_map_remembers_its_fog_chips_and_frame_and_opening_never_shows(table):
    table.do(c.SetFog(KEY, c.InRoom("hall")), c.SetCamera(KEY, HALL, (8, 4.5)))
    house = table.public
    table.do(at_hand.take(table.master, replace(HOUSE, id="other"), 1, None))
    assert (table.own.key, table.own.on_air, len(table.own.waiting), table.public) == (
        "other",
        False,
        4,
        house,
    )
    table.do(maps.show(table.master))
    assert (table.public.key, any(table.public.fog.bits), table.public.chips) == ("other", False, ())
    table.do(c.PlaceParty("other", CRYPT), maps.open_card(table.master, HOUSE))
    table.do(maps.show(table.master))
    assert table.public == house
    table.do(maps.show(table.master))
    assert table.public is None


def test_a_handout_leaves_the_frame_alone_and_a_new_scene_takes_the_map_off(table):
    table.do(c.SetCamera(KEY, HALL, (8, 4.5)), c.SetDiagonal(50), c.LockCamera(KEY, True))
    before = table.public
    for handout in (
        ShowScenery(Scenery("letter", handout=True)),
        ShowProp(Prop(name="A", id="a", of="handout")),
    ):
        table.do(handout)
        assert table.public == before
        table.do(BackToTable())
        assert table.public == before
    for moving in (
        c.SetCamera(KEY, CRYPT, (8, 4.5)),
        c.SetDiagonal(0),
        c.SetScale(KEY, 2, (0, 0), 1.5, True),
    ):
        with pytest.raises(Refused, match="locked"):
            table.do(moving)
    table.do(ShowScenery(Scenery("street")))
    assert table.public is None


def test_at_true_scale_a_square_is_an_inch():
    # A screen of 40 by 30 inches.
    assert Camera((0, 0), (8, 2), 50).seen(1600, 1200, 2) == (-40, -30, 80, 60)
    assert Camera((10, 10), (8, 2)).seen(1600, 1200, 2) == (6, 7, 8, 6)


def test_a_pin_or_a_door_under_a_chip_is_in_that_chips_menu(table):
    hero = table.own.chips[0].key
    table.do(c.MoveChip(KEY, hero, (CRYPT,)))
    menu = table.pick(maps.menu(table.master, MapSpot("chip", hero)), "Tomb")
    assert (menu[0].label, bool(menu[0].does)) == ("It is empty", True)
    table.do(c.MoveChip(KEY, hero, ((10, 2.5),)))
    table.do(table.pick(maps.menu(table.master, MapSpot("chip", hero)), "Open the door"))
    assert table.own.doors[0].open


def test_the_players_see_who_waits_for_a_place_but_nobody_hidden_or_left_on_another_map(either):
    card = either.card("creature")
    either.do(AddCreatures(card), AddCreatures(card, reveal=True))
    assert [one.key for one in either.public.waiting] == [one.key for one in either.tv.public_view().figures]
    assert len(either.public.waiting) == 1
    either.do(c.PlaceFoes(KEY, CRYPT))
    assert ([one.unseen for one in foes(either.own)], either.public.waiting) == ([False, True], ())
    either.do(c.SetFog(KEY, c.Everywhere(), cover=True), c.SaveMap(replace(HOUSE, id="b")), c.ShowMap("b"))
    assert either.public.waiting == ()


@pytest.mark.parametrize("sight", [True, False])
def test_a_map_says_whether_the_heroes_sight_starts_on(table, sight):
    table.do(c.SaveMap(replace(HOUSE, id="b", sight=sight)), c.ShowMap("b"), c.PlaceParty("b", HALL))
    assert table.clear((8, 8)) == [sight]
