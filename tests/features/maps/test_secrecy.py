"""Nothing under the fog reaches the players."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.support.maps import CRYPT, HALL, HOUSE, KEY, PRIEST
from tests.support.seeds import seeds
from vtt.campaign.access import Access, Refused
from vtt.campaign.views import at_hand, maps
from vtt.display import Stroke
from vtt.features.maps import commands as c
from vtt.features.maps.card import Pin, Room
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures, StartEncounter
from vtt.features.stage.presenting import SetAside
from vtt.features.stage.staging import PublicNumbers, SetAlias, SetPublicNumbers
from vtt.features.table.viewpoint import Viewer
from vtt.games.angoli.model.commands import Advance as AngoliAdvance
from vtt.games.newreality.model.commands import Advance as RealityAdvance

SEEDS = seeds(1)


def under_the_fog(chance, table):
    """Any change to the right of the hall."""
    pick, view = chance.choice, table.own

    def spot():
        return round(chance.uniform(11.5, 19.5), 2), round(chance.uniform(0.5, 9.5), 2)

    def line():
        return tuple(spot() for _point in range(chance.randint(2, 5)))

    chip = pick([one.key for one in view.chips if one.at[0] > 11])
    door = pick([one for one in view.doors if min(one.ends)[0] > 11] or view.doors[1:] or view.doors)
    inner = [wall[0] for wall in view.walls if min(wall)[0] > 11] or [(30, 30)]
    creature = chip if chip.startswith("c") else "c1"
    return [
        c.AddWall(KEY, line()),
        c.AddDoor(KEY, (spot(), spot())),
        c.MoveCorner(KEY, pick(inner), spot(), 0.01),
        c.SetSecretDoor(KEY, door.key, not door.secret),
        c.SwingDoor(KEY, door.key, not door.open),
        c.SaveRoom(KEY, Room("Vault", line())),
        c.SavePin(KEY, Pin(pick((spot(), HALL)), "Trap", "Ten feet deep")),
        c.RenameMap(KEY, f"Lair {chance.random()}"),
        c.DrawStroke(KEY, Stroke(line())),
        c.EraseStrokes(KEY, c.Brush(((19, 9), (19, 1)), 2)),
        c.PlaceCard(KEY, spot(), table.card("creature")),
        c.PlacePerson(KEY, spot(), PRIEST),
        c.MoveChip(KEY, chip, line()),
        c.ResizeChip(KEY, chip, pick((1, 2, 3))),
        table.master.views.set_number(creature, 1, chance.randint(1, 5), False),
        SetAlias((creature,), f"Shape {chance.random()}"),
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_changing_anything_under_the_fog_leaves_the_public_view_and_log_equal(either, seed):
    chance, card, done = random.Random(seed), either.card("creature"), set()
    either.do(
        AddCreatures(replace(card, id="other", name="Lurker"), reveal=True), c.MoveChip(KEY, "c1", (CRYPT,))
    )
    either.do(c.SetFog(KEY, c.Outline(((0, 0), (10.2, 10)))), SetPublicNumbers(PublicNumbers(True, True)))
    either.do(c.DrawStroke(KEY, Stroke(((8, 1), (13, 1)))))
    view, head = either.tv.public_view(), either.campaign.head
    assert (len(view.map.chips), len(view.map.doors), len(view.map.strokes), view.figures) == (4, 1, 1, ())
    assert max(x for line in (*view.map.walls, view.map.strokes[0].points) for x, _y in line) < 10.3
    for turn in range(80):
        changes = under_the_fog(chance, either)
        with suppress(Refused):
            events = either.master.send(command := changes[turn % len(changes)])
            done.add(type(command))
            assert either.tv.public_view(events) == view, command
    assert done == set(map(type, changes))
    assert [lines for step, lines in either.tv.past(either.campaign.head, 200) if lines and step > head] == []
    either.do(c.SaveMap(replace(HOUSE, image_key="one")))
    pictured = either.public
    either.do(c.SaveMap(replace(HOUSE, image_key="another")))
    assert either.public == replace(pictured, picture="another")


def test_a_creature_fights_on_under_the_fog_and_no_player_hears_of_it(either):
    encounter, system = either.card("encounter"), either.campaign.game.id
    lurker = replace(either.card("creature"), name="Lurker", hit_points=99)
    either.do(StartEncounter(encounter), AddCreatures(lurker, reveal=True), SetAside("order", True))
    key = either.campaign.state.creatures[-1].id
    either.do(c.SetFog(KEY, c.InRoom("hall")), c.MoveChip(KEY, key, (CRYPT,)))
    seat, head = Access(either.campaign, either.library, Viewer("seat", "en", "h1")), either.campaign.head
    assert "Lurker" not in seat.objection(either.master.views.set_number(key, 1, 10**6, False)).reason
    for _press in range(60):
        with suppress(Refused):
            events = either.master.send(
                AngoliAdvance() if system == "angoli" else RealityAdvance(), force=True
            )
            assert "Lurker" not in repr((either.tv.public_view(events), seat.public_view(events)))

    def told(viewer):
        return repr([lines for step, lines in viewer.past(either.campaign.head, 200) if step > head])

    assert "Lurker →" in told(either.master)
    assert "Lurker" not in told(either.tv) + told(seat)
    assert seat.public_view().map is None
    assert maps.current(seat) is None


def test_a_secret_door_is_a_wall_until_it_opens(table):
    table.do(c.SetFog(KEY, c.Everywhere()))
    ends = HOUSE.doors[1].ends
    assert (ends in table.public.walls, [door.ends for door in table.public.doors]) == (
        True,
        [HOUSE.doors[0].ends],
    )
    table.do(c.SwingDoor(KEY, "crypt", True))
    assert (ends in table.public.walls, table.public.doors[1].ends) == (False, ends)
    assert (table.public.name, table.public.rooms, table.public.pins) == ("", (), ())


def test_a_solo_player_has_no_maps(table):
    table.do(SetSolo(SoloOptions(on=True)))
    solo = Access(table.campaign, table.library, Viewer("solo", "en"))
    assert (maps.current(solo), table.public, solo.view().header.map_open) == (None, None, False)
    assert [action.label for action in maps.maps_menu(solo)] == ["Maps need a master."]
    assert solo.objection(c.SwingDoor(KEY, "crypt", True)).reason == "Maps need a master."
    assert not table.campaign.state.solo.has_met(HOUSE)


def test_a_map_card_is_shown_with_its_fog_and_never_as_a_picture(table):
    table.do(c.SaveMap(replace(HOUSE, id="other", picture="the whole plan")))
    table.do(at_hand.show(table.master, "other"))
    assert table.public.key == "other"
    assert "the whole plan" not in repr(table.tv.public_view())
