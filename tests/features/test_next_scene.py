"""The shipped tables that draw on the story, and those of names and words."""

import pytest

from vtt.features.oracle.model import NEXT_SCENE, DrawPrompt, OracleTable, PromptDrawn, Strand
from vtt.features.oracle.rules import linked_to
from vtt.features.oracle.strands import wanted
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import LANGUAGES, localise

STORY = (
    Strand("thread", "T1 [@person]"),
    Strand("thread", "T2"),
    Strand("climax", "C1"),
    Strand("person", "P1"),
    Strand("person", "P2", private=True),
    Strand("place", "L1"),
    Strand("clock", "K1"),
)


@pytest.mark.parametrize("system", GAMES)
def test_scenes_name_only_what_the_story_has_and_every_blank_is_filled(system):
    game, library = GAMES[system], Library()
    tables, state = library.of_type(system, OracleTable), game.new(1, library.cards(system))[0]
    [scenes] = [table for table in tables if table.key == NEXT_SCENE]

    def draw(table, story=()):
        nonlocal state
        state, events = game.apply(state, DrawPrompt(table, "", linked_to(table, tables), True, story))
        return [event for event in events if isinstance(event, PromptDrawn)]

    assert all(wanted(entry.text["it"]) == wanted(entry.text["en"]) for entry in scenes.entries)
    for story in ((), STORY[1:2], STORY):
        drawn = [draw(scenes, story) for _scene in range(100)]
        assert {one for scene, _more in drawn for one in scene.about} == set(story)
        assert sum(bool(scene.about) for scene, _more in drawn) >= 70 * bool(story)
        for scene, more in drawn:
            assert len(set(scene.about)) == len(scene.about)
            assert scene.secret == more.secret == any(one.private for one in scene.about)
            for text in scene.text.values():
                assert all(one.name in text for one in scene.about)
                assert "[" not in text.replace(STORY[0].name, "")
    for table in tables:
        assert not any("[" in localise(one.text, code) for one in draw(table) for code in LANGUAGES)
