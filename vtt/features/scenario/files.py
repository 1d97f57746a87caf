"""A scenario's pictures and sounds, between the campaign's copy and a newer one from its pack."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from vtt.features.adventure.format import Scene, Story
from vtt.features.maps.card import MapCard
from vtt.platform.i18n import localise


class File(NamedTuple):
    # The same in every version of the scenario.
    place: str
    name: str
    key: str
    is_sound: bool = False


def _with_files(story: Story, key_of: Callable[[File], str]) -> Story:
    def pictured(thing: Any, place: str) -> Any:
        file = File(place, localise(getattr(thing, "title", thing.name)), thing.picture)
        return replace(thing, picture=key_of(file))

    def card(one: Any, place: str) -> Any:
        if foes := getattr(one, "foes", ()):
            one = replace(
                one, foes=tuple(replace(foe, card=card(foe.card, f"foe {foe.card.id}")) for foe in foes)
            )
        if isinstance(one, MapCard):
            one = replace(one, image_key=key_of(File(f"plan {place}", localise(one.name), one.image_key)))
        return pictured(one, place)

    def scene(given: Scene) -> Scene:
        one: Scene = pictured(given, f"scene {given.id}")
        sound = one.sound
        sound = sound and replace(
            sound, key=key_of(File(f"sound {sound.file}", sound.title, sound.key, True))
        )
        return replace(one, sound=sound, portrait=one.portrait and pictured(one.portrait, f"face {one.id}"))

    scenes = tuple(map(scene, story.scenes))
    cards = {key: card(one, f"card {key}") for key, one in story.held_cards().items()}
    changed: Story = replace(pictured(story, "cover"), scenes=scenes, cards=cards)
    return changed


def merged(newer: Story, older: Story, trusted: Callable[[File], bool]) -> tuple[Story, list[File]]:
    """`newer`, but with the files of `older` in place of those that are not trusted, which come with it."""
    kept: dict[str, str] = {}
    refused: list[File] = []

    def choose(file: File) -> str:
        if kept.get(file.place, "") in ("", file.key) or trusted(file):
            return file.key
        refused.append(file)
        return kept[file.place]

    _with_files(older, lambda file: kept.setdefault(file.place, file.key))
    return _with_files(newer, choose), refused
