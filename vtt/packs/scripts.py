"""A scenario as its editor holds it: the scenes name their cards, and nothing need be finished."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from vtt.engine.card_fields import Part
from vtt.engine.cards import convert_fields
from vtt.features.adventure.format import (
    OUTCOMES,
    Antagonist,
    Choice,
    Dealt,
    Path,
    Place,
    Scene,
    Scheme,
    is_running_order,
)
from vtt.features.adventure.linking import as_written
from vtt.packs.references import copy_of
from vtt.platform.i18n import Text, _


class Script(Part, frozen=True, omit_defaults=True):
    id: str
    name: Text
    description: Text = ""
    skills: tuple[str, ...] = ()
    master: bool = False
    scheme: Scheme = Scheme()
    antagonist: Antagonist | None = None
    places: tuple[Place, ...] = ()
    dealt: Dealt | None = None
    scenes: tuple[Scene, ...] = ()

    def place_of(self, scene_id: str) -> int:
        """The first scene's, for one that has gone."""
        return next((place for place, scene in enumerate(self.scenes) if scene.id == scene_id), 0)

    def scene(self, scene_id: str) -> Scene:
        return self.scenes[self.place_of(scene_id)]

    def amended(self, scene_id: str, amend: Callable[[Scene], Scene]) -> "Script":
        return replace(self, scenes=tuple(amend(one) if one.id == scene_id else one for one in self.scenes))

    def with_scene(self, place: int, like: Scene | None = None) -> "Script":
        """A blank one or a copy. Its id is not one that a link to a deleted scene still has."""
        taken = {key for one in self.scenes for key in (one.id, *(path.to for path in one.paths()))}
        key = next(key for n in itertools.count(len(self.scenes) + 1) if (key := f"scene-{n}") not in taken)
        if like:
            scene = replace(like, id=key, name=copy_of(like.title))
        else:
            scene = Scene(key, _("Scene {number}").format(number=len(self.scenes) + 1))
        return replace(self, scenes=(*self.scenes[:place], scene, *self.scenes[place:]))

    def without(self, scene_id: str) -> "Script":
        places = (replace(one, deck=tuple(key for key in one.deck if key != scene_id)) for one in self.places)
        scenes = tuple(one for one in self.scenes if one.id != scene_id)
        return replace(self, scenes=scenes, places=tuple(places))

    def linked(self, source: str, target: str) -> "Script":
        choice = Choice(self.scene(target).title, then=Path(target))
        return self.amended(source, lambda scene: replace(scene, choices=(*scene.choices, choice)))


def moved(parts: Sequence[Any], place: int, to: int) -> tuple[Any, ...]:
    others = [*parts[:place], *parts[place + 1 :]]
    others.insert(max(0, to), parts[place])
    return tuple(others)


def script_of(key: str, typed: dict[str, Any]) -> Script:
    """From the fields of an adventure that loads. Its cover stays with the pack."""
    own = {name: value for name, value in typed.items() if name not in ("scenes", "picture", "kind")}
    script, scenes = convert_fields(own | {"id": key}, Script), tuple(map(as_written, typed["scenes"]))
    return replace(script, scenes=scenes, master=script.master or is_running_order(scenes))


def typed_of(script: Script) -> dict[str, Any]:
    """In the short forms that a person would write."""
    typed: dict[str, Any] = _without_empty_gifts(msgspec.json.decode(msgspec.json.encode(script)))
    for scene in typed["scenes"]:
        if "portrait" in scene:
            scene["portrait"] = scene["portrait"]["picture"]
        for choice in scene.get("choices", ()):
            choice |= {one: choice[one]["to"] for one in OUTCOMES if list(choice.get(one, ())) == ["to"]}
    return typed


def _without_empty_gifts(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            name: _without_empty_gifts(part)
            for name, part in value.items()
            if part or name not in ("gives", "scheme")
        }
    return [_without_empty_gifts(part) for part in value] if isinstance(value, list) else value
