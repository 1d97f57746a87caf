"""The commands that set up a throwaway campaign at any scene of a scenario."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from vtt.engine.cards import BadField, Card
from vtt.engine.commands import Command
from vtt.features.adventure.format import Choice, Path, Scene, Story
from vtt.features.adventure.running import BeginScenario, SaveScenario, ShowScene
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddHero
from vtt.games.record import Game
from vtt.platform.i18n import _


def _entered_at(story: Story, scene: Scene) -> Story:
    """With a first scene that leads there. It leads to the beginning too, so that no scene is cut off."""
    if scene is story.scenes[0]:
        return story
    flags = tuple(dict.fromkeys(flag for one in story.scenes for path in one.paths() for flag in path.sets))
    flags += tuple(flag for one in story.scheme.steps for flag in one.sets)
    flags += tuple(flag for one in story.secrets for flag in one.sets)
    ways = [Choice(_("Go there with no flags set"), then=Path(scene.id))]
    ways += [Choice(_("Go there with every flag set"), then=Path(scene.id, sets=flags))] * bool(flags)
    door = Scene("#trial", scene.title, picture=scene.picture)

    def opening(*choices: Choice) -> Story:
        beginning = Choice(_("From the beginning"), then=Path(story.scenes[0].id))
        return replace(story, scenes=(replace(door, choices=(*choices, beginning)), *story.scenes))

    sound: list[Choice] = []
    for way in ways:
        # With flags that no player could have there, it may be a dead end.
        with suppress(BadField):
            opening(*sound, way).check()
            sound.append(way)
    return opening(*sound)


def rehearsal(game: Game, story: Story, scene_id: str, heroes: Sequence[Card]) -> list[Command]:
    party: list[Command] = [*map(AddHero, heroes)]
    if story.needs_master:
        return [*party, SaveScenario(story), BeginScenario(story.id, scene_id), ShowScene(scene_id)]
    assert game.storyteller
    begin = game.storyteller.begin_type(_entered_at(story, story.scene(scene_id)))
    return [SetSolo(SoloOptions(on=True)), *party, begin]
