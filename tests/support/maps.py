"""A small map, files that hold one, and a master who tries anything on it."""

import base64
import io
import json
import random
from collections.abc import Sequence
from typing import Any

from PIL import Image

from vtt.display import Stroke
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.maps import commands as c
from vtt.features.maps.card import Door, MapCard, Pin, Room
from vtt.features.maps.model import cards_in, site_of
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.props import Prop

KEY = "test/house"
# A hall, and behind a door a cellar with a crypt under it. The hall's wall stops a little short of the edge.
HOUSE = MapCard(
    name="House",
    id=KEY,
    size=(20, 10),
    grid=True,
    walls=(((10, 0), (10, 2)), ((10, 3), (10, 9.9)), ((10, 5), (14, 5)), ((15, 5), (20, 5))),
    doors=(Door(((10, 2), (10, 3)), id="cellar"), Door(((14, 5), (15, 5)), secret=True, id="crypt")),
    rooms=(Room("Hall", ((0, 0), (10, 10)), "hall"), Room("Crypt", ((10, 5), (20, 10)), "crypt")),
    pins=(Pin((16.5, 7.5), "Tomb", "It is empty", id="tomb"),),
)
HALL, CELLAR, CRYPT = (4.5, 2.5), (16.5, 2.5), (16.5, 7.5)
PRIEST = Prop(name="Priest", id="test/priest", of="person")


def picture_bytes(size=(200, 100), kind="PNG", mode="RGB", **options) -> bytes:
    picture = Image.linear_gradient("L").resize(size).convert(mode)
    picture.save(stored := io.BytesIO(), kind, **options)
    return stored.getvalue()


def points(*places) -> list[dict]:
    return [{"x": x, "y": y} for x, y in places]


def universal_vtt(**changes) -> dict[str, Any]:
    """Ten squares by five, cut out of a larger map."""
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 2.5, "y": 10},
            "map_size": {"x": 10, "y": 5},
            "pixels_per_grid": 20,
        },
        "line_of_sight": [points((7.5, 10), (7.5, 12)), points((7.5, 13), (7.5, 15))],
        "objects_line_of_sight": [],
        "portals": [{"bounds": points((7.5, 12), (7.5, 13)), "closed": True, "rotation": 1.57}],
        "lights": [],
        "image": base64.b64encode(picture_bytes()).decode(),
    } | changes


def write_universal_vtt(path, **changes):
    path.write_text(json.dumps(universal_vtt(**changes)), encoding="utf-8")
    return path


def map_commands(chance: random.Random, state: Any, cards: Sequence[Card] = ()) -> list[Command]:
    """For either game: one of every kind, some of which make no sense."""
    pick, coin = chance.choice, lambda: chance.random() < 0.5
    if not cards_in(state) or (site := site_of(state, KEY)) is None:
        return [c.SaveMap(HOUSE)]

    def spot():
        return round(chance.uniform(-1, 21), 2), round(chance.uniform(-1, 11), 2)

    def line(most=4):
        return tuple(spot() for _point in range(chance.randint(1, most)))

    def part(kind):
        return pick([one.id for one in getattr(site.card, kind)] or ["none"])

    anyone = pick([one.id for one in (*state.heroes, *state.creatures, PRIEST)])
    chip = pick([one.key for one in site.layout.places] or [anyone])
    corner, brush = pick(pick(site.card.walls or [((0, 0),)])), c.Brush(line(), chance.uniform(0.2, 3))
    area = pick([brush, c.Outline(line(5)), c.InRoom(part("rooms")), c.UpToWalls(spot()), c.Everywhere()])
    kind = pick(("doors", "rooms", "pins"))
    fighters = [card for card in cards if card.kind == "creature"]
    encounters = [card for card in cards if card.kind == "encounter"]
    return [
        *(
            [c.SaveMap(HOUSE), c.DeleteMap(KEY), c.CloseMap(KEY), c.HideMap()]
            if chance.random() < 0.3
            else ()
        ),
        c.RenameMap(KEY, pick(("Manor", "Hut", " "))),
        c.SetScale(KEY, pick((1, 0.5, 2, 0)), spot(), pick((1.5, 3)), coin()),
        c.SetGrid(KEY, coin()),
        c.AddWall(KEY, line()),
        c.AddDoor(KEY, (corner, spot())),
        c.SetSecretDoor(KEY, part("doors"), coin()),
        c.MoveCorner(KEY, corner, spot()),
        c.EraseWall(KEY, corner),
        c.SaveRoom(KEY, Room("Attic", line(5))),
        c.SavePin(KEY, Pin(spot(), "A note")),
        c.RemovePart(KEY, kind, part(kind)),
        c.OpenMap(KEY),
        c.ShowMap(KEY),
        c.SetCamera(KEY, spot(), (chance.randint(1, 30), 9)),
        c.LockCamera(KEY, chance.random() < 0.3),
        c.SetDiagonal(pick((0, 43))),
        c.SetFog(KEY, area, coin()),
        c.SetSight(KEY, coin(), pick((0, 6))),
        c.SwingDoor(KEY, part("doors"), coin()),
        c.DrawStroke(KEY, Stroke(line(), "red")),
        c.EraseStrokes(KEY, pick((None, brush, brush))),
        c.MoveChip(KEY, anyone, line()),
        c.RemoveChip(KEY, chip),
        c.ResizeChip(KEY, chip, pick((1, 2))),
        c.PlaceParty(KEY, spot()),
        c.PlaceFoes(KEY, spot()),
        c.PlacePerson(KEY, spot(), PRIEST),
        c.HidePerson(KEY, PRIEST.id, coin()),
        *(c.PlaceCard(KEY, spot(), pick(fighters)) for _one in fighters[:1]),
        *(c.Spring(KEY, spot(), pick(encounters), pick(("", part("pins")))) for _one in encounters[:1]),
    ]


def map_steps(state: Any, succeeded: set[type]) -> list[Command]:
    """Towards a state in which those that have not succeeded yet can."""
    kinds = {one for one in vars(c).values() if isinstance(one, type) and issubclass(one, Command)}
    if {one for one in kinds if one.__module__ == c.__name__} <= succeeded:
        return []
    if state.solo.options.on:
        return [SetSolo(SoloOptions())]
    return [c.SaveMap(HOUSE), c.ShowMap(KEY), c.PlacePerson(KEY, HALL, PRIEST)]
