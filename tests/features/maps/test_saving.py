"""A stroke stores itself, and not the map."""

import random
import sqlite3
from contextlib import closing

from tests.support.maps import KEY
from vtt.campaign.campaign import Campaign
from vtt.display import Stroke
from vtt.features.maps import commands as c
from vtt.features.maps.card import MapCard
from vtt.features.stage.commands import StartSession

_STORED = (
    "SELECT (SELECT total(length(state)) FROM states) + (SELECT total(length(data)) FROM cards)"
    " + (SELECT total(length(command) + length(events)) FROM steps)"
    " + (SELECT total(length(data)) FROM prepared)"
)


def cost(table, *commands):
    """In bytes, for each."""
    with closing(sqlite3.connect(table.campaign.path)) as file:
        [(before,)] = file.execute(_STORED)
        table.do(*commands)
        [(after,)] = file.execute(_STORED)
    return (after - before) / len(commands)


def test_a_step_stores_no_more_after_hundreds_of_strokes_and_all_come_back(table):
    chance = random.Random(1)

    def strokes(count):
        for n in range(count):
            x, y = chance.uniform(1, 19), chance.uniform(1, 9)
            line = tuple((x + chance.uniform(-1, 1), y + chance.uniform(-1, 1)) for _point in range(8))
            yield c.DrawStroke(KEY, Stroke(line))
            yield c.SetFog(KEY, c.Brush(line, 0.4), cover=table.public.fog.is_clear(line[0]) and n > 0)

    def average(count):
        return sum(cost(table, command) for command in strokes(count)) / count / 2

    plain, early = cost(table, StartSession()), average(24)
    for command in strokes(150):
        table.do(command)
    assert average(24) < 1.5 * early < 6000
    assert cost(table, StartSession()) < plain + 40
    own, public = table.own, table.public
    table.campaign.close()
    with Campaign(table.campaign.path) as again:
        again.verify()
        table.__init__(again, table.library)
        assert (table.own, table.public, len(own.strokes)) == (own, public, 198)
        for _step in range(3):
            again.undo()
        assert len(table.own.strokes) == 197


def test_correcting_a_wall_does_not_copy_the_others(table):
    chance = random.Random(1)
    walls = tuple(tuple((chance.random() * 30, n / 10) for _point in range(50)) for n in range(100))
    whole = cost(table, c.SaveMap(MapCard(name="Maze", id="maze", walls=walls)))
    edits = c.AddWall("maze", ((0, 15), (5, 15))), c.EraseWall("maze", (15, 5)), c.SetGrid("maze", True)
    assert cost(table, *edits) < whole / 10
