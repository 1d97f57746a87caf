"""From an adventure as it is typed to one that stands alone, with its pictures and cards inside it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from vtt.engine.card_fields import Find, label_of
from vtt.engine.cards import BadField, Faults, convert_fields
from vtt.engine.faults import faults_in
from vtt.features.adventure.checking import placed_in, scene_faults
from vtt.features.adventure.format import KINDS_NAMED, OUTCOMES, Scene, is_running_order
from vtt.platform.i18n import _

_NAMING = {"foes", "items", "hazards", *KINDS_NAMED}


def link_story(fields: dict[str, Any], find: Find, kinds: Mapping[str, tuple[str, ...]]) -> dict[str, Any]:
    """`kinds` says which kinds of card may be named under `foes`, `items` and `hazards`."""
    if "cards" in fields:
        raise BadField("cards", _("there is no such field"))
    if not isinstance(typed := fields.get("scenes"), list):
        return fields
    kinds = {**KINDS_NAMED, **kinds}
    scenes, cards, faults, sound = [], dict[str, Any](), Faults(), []
    for position, written in enumerate(typed, start=1):
        found = Faults()
        scenes.append(_scene(written, find, found))
        # Read here, and not with the whole card, so that an error can name its scene.
        if wrong := list(faults_in(scenes[-1], Scene)):
            found += wrong
        else:
            sound.append(convert_fields(scenes[-1], Scene))
        for field, card_id in _named_cards(scenes[-1]):
            with found.gathering():
                cards[card_id] = _card(field, card_id, find, kinds.get(field, ()))
        faults += map(partial(placed_in, label_of(written) or str(position)), found)
    with faults.gathering():
        fields = fields | _pressure(fields, find)
    steps = fields["scheme"].get("steps") if isinstance(fields.get("scheme"), dict) else None
    for field, card_id in (*_named_cards(fields.get("antagonist"), "foes"), *_named_cards(steps)):
        with faults.gathering():
            cards[card_id] = _card(field, card_id, find, kinds.get(field, ()))
    if faults:
        ids = {str(one.get("id")) for one in typed if isinstance(one, dict)}
        led = bool(fields.get("master")) or is_running_order(sound)
        whole = len(sound) == len(typed) and not fields.keys() & {"scheme", "antagonist"}
        faults += scene_faults(sound, ids, whole=whole, led=led)
    faults.raise_any()
    for other in [card["fights_as"] for card in cards.values() if card.get("fights_as")]:
        # Without it a person still fights, as an improvised creature. Checking the pack tells of it.
        with suppress(BadField):
            cards.setdefault(other, _card("fights_as", other, find, kinds["fights_as"]))
    return fields | {"scenes": scenes, "cards": cards}


def _pressure(fields: dict[str, Any], find: Find) -> dict[str, Any]:
    """Its places with their pictures, and its steps and secrets with their lines joined."""

    def place(written: Any) -> Any:
        named = written.get("picture") if isinstance(written, dict) else None
        found = {"picture": find(named, "picture")["picture"]} if named and isinstance(named, str) else None
        return _reflowed(written | found if found else written)

    linked: dict[str, Any] = {}
    if isinstance(fields.get("places"), list):
        linked["places"] = [*map(place, fields["places"])]
    for table, name in (("scheme", "steps"), ("antagonist", "secrets")):
        if isinstance(fields.get(table), dict) and isinstance(fields[table].get(name), list):
            linked[table] = fields[table] | {name: [*map(_reflowed, fields[table][name])]}
    return linked


def as_written(scene: object) -> Scene:
    """For an editor: its picture, and its portrait's, are still the ids of cards. Raises `BadField`."""
    linked = _scene(scene, lambda name, _field="": {"name": name, "picture": name}, Faults())
    return convert_fields(linked, Scene)


def _named_cards(value: object, field: str = "") -> list[tuple[str, str]]:
    """As `Scene.card_ids`, but also of a scene that has other faults."""
    if isinstance(value, dict):
        inner = ((part, field if name == "card" else name) for name, part in value.items())
        return [one for part, name in inner for one in _named_cards(part, name)]
    if isinstance(value, list):
        return [one for part in value for one in _named_cards(part, field)]
    return [(field, value)] if value and isinstance(value, str) and field in _NAMING else []


def _card(field: str, card_id: str, find: Find, kinds: tuple[str, ...]) -> Any:
    card = find(card_id, field)
    if card["kind"] not in kinds:
        raise BadField(field, _("“{id}” is the wrong kind of card for this list").format(id=card_id))
    return card


def _scene(written: object, find: Find, faults: Faults) -> object:
    if not isinstance(written, dict):
        return written
    scene = _reflowed(written)
    if isinstance(picture := scene.get("picture"), str) and picture:
        with faults.gathering():
            scene["picture"] = find(picture, "picture")["picture"]
    if isinstance(portrait := scene.pop("portrait", None), str):
        with faults.gathering():
            card = find(portrait, "portrait")
            scene["portrait"] = {"name": card["name"], "picture": card["picture"]}
    elif portrait is not None:
        faults.append(BadField("portrait", _("it must be text in quotes")))
    if isinstance(choices := scene.get("choices"), list):
        scene["choices"] = [_choice(one) if isinstance(one, dict) else one for one in choices]
    if isinstance(checks := scene.get("checks"), list):
        scene["checks"] = [_check(one) if isinstance(one, dict) else one for one in checks]
    if "encounter" in scene:
        scene["encounter"] = _fight(scene["encounter"])
    if isinstance(sound := scene.pop("sound", ""), str):
        sound = {"file": sound} if sound else None
    return scene | {"sound": sound}


def _check(written: dict[str, Any]) -> dict[str, Any]:
    """A bare text stands for an outcome that gives nothing."""
    outcomes = {name: written[name] for name in written.keys() & {"success", "failure"}}
    return written | {
        name: _reflowed({"text": one} if isinstance(one, str) else one) for name, one in outcomes.items()
    }


def _fight(written: Any) -> Any:
    """A bare id stands for one of that foe."""
    if not (isinstance(written, dict) and isinstance(written.get("foes"), list)):
        return written
    return written | {"foes": [{"card": one} if isinstance(one, str) else one for one in written["foes"]]}


def _choice(written: dict[str, Any]) -> dict[str, Any]:
    """A bare id stands for a link to that scene."""
    choice: dict[str, Any] = _reflowed(written)
    for outcome in choice.keys() & OUTCOMES:
        path = choice[outcome]
        choice[outcome] = {"to": path} if isinstance(path, str) else _reflowed(path)
    if "fight" in choice:
        choice["fight"] = _fight(choice["fight"])
    return choice


def flowing(text: object) -> object:
    """It breaks only where the writer left an empty line."""
    if isinstance(text, dict):
        return {code: flowing(version) for code, version in text.items()}
    if not isinstance(text, str):
        return text
    return "\n\n".join(" ".join(part.split()) for part in re.split(r"\n[ \t]*\n\s*", text.strip()))


def _reflowed(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    return table | ({"text": flowing(table["text"])} if "text" in table else {})
