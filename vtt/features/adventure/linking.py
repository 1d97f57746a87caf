"""From an adventure as it is typed to one that stands alone, with its pictures and cards inside it."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from vtt.engine.cards import BadField, convert_fields
from vtt.features.adventure.format import OUTCOMES, Scene, fault_in
from vtt.platform.i18n import _, localise

Find = Callable[[str], Any]


def link_story(fields: dict[str, Any], find: Find, kinds: Mapping[str, tuple[str, ...]]) -> dict[str, Any]:
    """`kinds` says which kinds of card may be named under `foes`, `items` and `hazards`."""
    if "cards" in fields:
        raise BadField("cards", _("there is no such field"))
    if not isinstance(typed := fields.get("scenes"), list):
        return fields
    scenes, cards = [], {}
    for position, written in enumerate(typed, start=1):
        try:
            scenes.append(_scene(written, find))
            # Read here, and not with the whole card, so that an error can name its scene.
            for field, card_id in convert_fields(scenes[-1], Scene).card_ids():
                cards[card_id] = _card(field, card_id, find, kinds.get(field, ()))
        except BadField as bad:
            raise fault_in(_label(written) or str(position), bad.field or "scenes", bad.problem) from None
    return fields | {"scenes": scenes, "cards": cards}


def _label(scene: object) -> str:
    name = (scene.get("name") or scene.get("id") or "") if isinstance(scene, dict) else ""
    return str(localise(name) if isinstance(name, dict) else name)


def _found(field: str, card_id: str, find: Find) -> Any:
    try:
        return find(card_id)
    except BadField as bad:
        raise BadField(field, bad.problem) from None


def _card(field: str, card_id: str, find: Find, kinds: tuple[str, ...]) -> object:
    card = _found(field, card_id, find)
    if card["kind"] not in kinds:
        raise BadField(field, _("“{id}” is the wrong kind of card for this list").format(id=card_id))
    return card


def _scene(written: object, find: Find) -> object:
    if not isinstance(written, dict):
        return written
    scene = _reflowed(written)
    if isinstance(picture := scene.get("picture"), str) and picture:
        scene["picture"] = _found("picture", picture, find)["picture"]
    if isinstance(portrait := scene.get("portrait"), str):
        card = _found("portrait", portrait, find)
        scene["portrait"] = {"name": card["name"], "picture": card["picture"]}
    elif portrait is not None:
        raise BadField("portrait", _("it must be text in quotes"))
    if isinstance(choices := scene.get("choices"), list):
        scene["choices"] = [_choice(one) if isinstance(one, dict) else one for one in choices]
    return scene


def _choice(written: dict[str, Any]) -> dict[str, Any]:
    """A bare id stands for a link to that scene, or for one of that foe."""
    choice: dict[str, Any] = _reflowed(written)
    for outcome in choice.keys() & OUTCOMES:
        path = choice[outcome]
        choice[outcome] = {"to": path} if isinstance(path, str) else _reflowed(path)
    if isinstance(fight := choice.get("fight"), dict) and isinstance(fight.get("foes"), list):
        foes = [{"card": one} if isinstance(one, str) else one for one in fight["foes"]]
        choice["fight"] = fight | {"foes": foes}
    return choice


def _reflowed(table: Any) -> Any:
    """A copy whose `text` breaks only where the writer left an empty line."""

    def flowing(text: object) -> object:
        if isinstance(text, dict):
            return {code: flowing(version) for code, version in text.items()}
        if not isinstance(text, str):
            return text
        return "\n\n".join(" ".join(part.split()) for part in re.split(r"\n[ \t]*\n\s*", text.strip()))

    if not isinstance(table, dict):
        return table
    return table | ({"text": flowing(table["text"])} if "text" in table else {})
