"""Walls, doors, rooms, pins and the scale, through the actions that a master is offered."""

from msgspec.structs import replace

from tests.support.maps import CRYPT, HALL, HOUSE, KEY
from vtt.campaign.views import maps
from vtt.display import MapSpot
from vtt.engine.actions import Say
from vtt.engine.prepared import Retrace
from vtt.features.adventure.cards import ClueCard
from vtt.features.maps import commands as c


def answered(question, **answers):
    given = {name: field.value for name, field in question.fields.items() if hasattr(field, "value")}
    return question.make(**given | answers)


def test_walls_are_drawn_opened_for_a_door_and_corrected_without_a_step(table):
    head = table.campaign.head
    table.do(c.AddWall(KEY, ((0, 6), (4, 6), (4, 10))), c.AddDoor(KEY, ((1, 6.1), (2, 6.1))))
    assert table.own.walls[4:] == (((0, 6), (1, 6)), ((2, 6), (4, 6), (4, 10)))
    table.do(c.MoveCorner(KEY, (4.1, 6.1), (5, 7)), c.EraseWall(KEY, (4.6, 8.5)))
    assert table.own.walls[5:] == (((2, 6), (5, 7)),)
    table.do(c.EraseWall(KEY, (1.5, 6.1)))
    assert [door.key for door in table.own.doors] == ["cellar", "crypt"]
    table.do(*[Retrace("maps")] * 3)
    assert table.campaign.head == head
    table.do(c.SetFog(KEY, c.UpToWalls((1, 8))))
    assert table.clear((3, 9), HALL) == [True, False]


def test_a_door_between_the_sides_of_a_corridor_leaves_them_whole(table):
    sides = ((0, 8), (9, 8)), ((0, 9), (9, 9))
    table.do(*(c.AddWall(KEY, side) for side in sides), c.AddDoor(KEY, ((5, 7.9), (5, 9.1))))
    assert table.own.walls[4:] == sides


def test_the_scale_comes_from_squares_or_a_length_and_moves_nothing(table):
    before, question = table.own, maps.scale(table.master, (1, 1), (7, 7))
    table.do(answered(question, amount="3"))
    assert (table.own.square, table.own.origin, table.own.snapped((2.9, 3.1))) == (2, (1, 1), (2, 4))
    assert maps.ruler(table.master, ((0, 0), (4, 0), (4, 2))) == "4.5 m"
    table.do(answered(maps.scale(table.master, (0, 0), (3, 4)), unit="metres", amount="12,5 m", grid=False))
    assert (maps.ruler(table.master, ((0, 0), (10, 0))), table.own.grid) == ("25 m", False)
    assert (table.own.walls, table.own.chips[0].at) == (before.walls, before.chips[0].at)
    assert answered(question, each="far") == Say("Type a number above zero, such as 1.5.", "each")


def test_rooms_and_pins_are_made_edited_and_deleted(table):
    table.do(answered(maps.new_room(table.master, ((0, 0), (4, 0), (4, 9), (3, 9), (3, 1), (0, 1)))))
    room = table.own.rooms[-1]
    assert (room.name, room.at) == ("Room 3", (3.5, 4.5))
    table.do(table.pick(maps.menu(table.master, MapSpot("ground", at=(3.5, 8))), "Delete the room"))
    assert len(table.own.rooms) == 2
    clue, spot = ClueCard(name="Key", id="test/key"), MapSpot("pin", "tomb")
    table.do(maps.take(table.master, clue, 1, CRYPT))
    table.do(maps.move_pin(table.master, "tomb", HALL))
    table.do(answered(table.pick(maps.menu(table.master, spot), "Edit the pin"), name="Well"))
    [saved] = table.campaign.state.maps[0].pins
    assert saved == replace(HOUSE.pins[0], at=HALL, name="Well", clues=("test/key",))


def test_a_blank_sheet_opens_unshown_and_a_deleted_map_comes_back_as_it_stood(table):
    table.do(c.SetFog(KEY, c.InRoom("hall")))
    before = table.own
    table.do(maps.blank(table.master))
    assert (table.own.name, table.own.picture, table.public.key) == ("Sketch 1", "", KEY)
    table.do(table.pick(table.pick(maps.maps_menu(table.master), "Open a map"), "House"))
    table.do(table.pick(table.pick(maps.maps_menu(table.master), "This map"), "Delete"))
    assert (table.own, table.public) == (None, None)
    table.do(Retrace("maps"))
    table.master.undo()
    assert table.own == before
