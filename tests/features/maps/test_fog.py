"""What clears the fog, and what stops it."""

import math
import random

import pytest
import shapely

from tests.support.maps import CELLAR, CRYPT, HALL, HOUSE, KEY
from vtt.campaign.access import Refused
from vtt.campaign.views import maps
from vtt.display import MapSpot, Stroke
from vtt.features.maps import commands as c
from vtt.features.maps import sight
from vtt.features.maps.card import MapCard, Room


def test_each_tool_clears_and_covers_its_own_shape_and_is_one_step(table):
    assert not any(table.public.fog.bits)
    shapes = {
        c.Brush(((2, 8), (6, 8)), 1): [(4, 8.8), (4, 9.2)],
        c.Brush(((2, 2),), 1): [(2.8, 2), (2.8, 2.8)],
        c.Outline(((8, 4), (3, 1))): [(7.9, 1.1), (8.1, 1.1)],
        c.Outline(((0, 0), (8, 8), (8, 0), (0, 8))): [(1, 4), (4, 1)],
        c.InRoom("crypt"): [(9.9, 7), (9.6, 7)],
        c.UpToWalls(CELLAR): [(10.5, 4.5), (10.5, 5.5)],
    }
    for area, places in shapes.items():
        table.do(c.SetFog(KEY, area))
        assert table.clear(*places) == [True, False], area
        table.master.undo()
        table.do(c.SetFog(KEY, c.Everywhere()), c.SetFog(KEY, area, cover=True))
        assert table.clear(*places) == [False, True], area
        assert (table.master.undo(), table.master.undo(), any(table.public.fog.bits)) == (True, True, False)


def test_a_click_stops_at_closed_doors_and_at_a_wall_that_falls_a_little_short(table):
    table.do(c.SetFog(KEY, c.UpToWalls(HALL)))
    assert table.clear(HALL, CELLAR, CRYPT) == [True, False, False]
    table.do(maps.click(table.master, MapSpot("door", "cellar")), c.SetFog(KEY, c.UpToWalls(HALL)))
    assert table.clear(HALL, CELLAR, CRYPT) == [True, True, False]
    assert [room.revealed for room in table.own.rooms] == [True, False]
    table.do(maps.click(table.master, MapSpot("room", "crypt")))
    assert [room.revealed for room in table.own.rooms] == [True, True]


def test_heroes_see_as_they_walk_and_through_a_door_as_it_opens(table):
    table.do(c.SetSight(KEY, True, 3))
    assert table.clear((4.5, 4.3), (9, 9)) == [True, False]
    table.do(c.MoveChip(KEY, "h1", ((4.5, 8.5), (9.5, 8.5), (9.5, 2.5))))
    assert table.clear((9, 9), (10.6, 2.5)) == [True, False]
    table.do(c.SetSight(KEY, True), c.SwingDoor(KEY, "cellar", True))
    assert table.clear(CELLAR, (10.5, 4.7), CRYPT) == [True, False, False]


def test_a_hero_carried_over_a_room_does_not_see_it(table):
    table.do(c.SetSight(KEY, True), c.MoveChip(KEY, "h1", ((12, 2), (16, 2), CRYPT)))
    assert table.clear(CELLAR, (12, 2), CRYPT) == [False, False, True]


@pytest.mark.parametrize("seed", range(4))
def test_sight_agrees_with_a_line_drawn_to_each_place(seed):
    chance = random.Random(seed)

    def spot():
        return chance.uniform(0, 30), chance.uniform(0, 20)

    starts = [spot() for _wall in range(10 * 4**seed)]
    length = 6 / 2**seed
    walls = tuple(
        ((x, y), (x + chance.uniform(-length, length), y + chance.uniform(-1, 1))) for x, y in starts
    )
    barriers, eye = sight.barriers_of(MapCard(name="Wood", size=(30, 20), square=0.01, walls=walls)), spot()
    seen, drawn = shapely.Polygon(barriers.seen((), eye, 0)), shapely.MultiLineString(walls)
    # Rays are a sixth of a degree apart, which decides only at the very edge of a shadow.
    places = [
        at for at in (spot() for _place in range(300)) if seen.boundary.distance(shapely.Point(at)) > 0.1
    ]
    found = [seen.contains(shapely.Point(at)) for at in places]
    expected = [not drawn.intersects(shapely.LineString((eye, at))) for at in places]
    assert sum(one != other for one, other in zip(found, expected, strict=True)) <= 1
    assert True in found
    assert False in found


def test_the_most_wall_points_work_and_one_more_is_refused(table):
    def ring(x, y):
        return tuple((x + math.cos(n * math.tau / 99), y + math.sin(n * math.tau / 99)) for n in range(100))

    walls = tuple(ring(2 + 3 * (n % 20), 2 + 3 * (n // 20)) for n in range(200))
    table.do(maps.open_card(table.master, MapCard(name="Pillars", id="p", size=(62, 32), walls=walls)))
    table.do(c.ShowMap("p"), c.MoveChip("p", "h1", ((3.5, 3.5),)))
    assert table.clear((60, 3.5), (2, 2), (0.4, 0.4)) == [True, False, False]
    table.do(c.SetFog("p", c.UpToWalls((3.5, 3.5))))
    assert table.clear((2, 2), (0.4, 0.4)) == [False, True]
    with pytest.raises(Refused, match="20002 points, and the limit is 20000"):
        table.do(c.AddWall("p", ((0, 0), (1, 0))))


def test_what_makes_no_sense_is_refused_with_its_reason(table):
    refused = {
        c.SetFog(KEY, c.Brush(((math.nan, 1),), 1)): "outside the map",
        c.SetFog(KEY, c.Outline(((1, 1), (1, 5)))): "too small",
        c.SetFog(KEY, c.UpToWalls((-3, 1))): "outside the map",
        c.SetFog(KEY, c.Everywhere(), cover=True): "already stands",
        c.SetFog("other", c.Everywhere()): "no longer in the campaign",
        c.DrawStroke(KEY, Stroke(())): "too small",
        c.MoveChip(KEY, "h1", ((30, 1),)): "outside the map",
        c.MoveChip(KEY, "nobody", (HALL,)): "no longer on the table",
        c.PlaceParty(KEY, (math.inf, 0)): "outside the map",
        c.SetCamera(KEY, (1, 1), (0, math.nan)): "at least 0.01",
        c.SetScale(KEY, 0, (0, 0), 1.5, True): "square",
        c.AddWall(KEY, ((1, 1), (1, 1))): "too small",
        c.EraseWall(KEY, HALL): "nothing there",
        c.SaveRoom(KEY, Room("Line", ((1, 1), (1, 5)))): "3 different points",
    }
    for command, reason in refused.items():
        assert reason in table.master.objection(command).reason, command
    assert table.own.walls == HOUSE.walls
