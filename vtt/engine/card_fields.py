"""A card's fields on their way in from a pack and out to a listing."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from vtt.engine.cards import BadField, Card
from vtt.platform.i18n import localise


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """A table nested in a card."""


def link_lists(fields: dict[str, Any], names: Iterable[str], find: Callable[[str], object]) -> dict[str, Any]:
    """In the named lists, `"ghoul"` and `{ card = "ghoul" }` get the card that has this id."""

    def linked(value: object) -> object:
        if isinstance(value, dict) and isinstance(value.get("card"), str):
            return {**value, "card": find(value["card"])}
        return find(value) if isinstance(value, str) else value

    def all_linked(name: str) -> list[object]:
        try:
            return [linked(value) for value in fields[name]]
        except BadField as bad:
            raise BadField(name, bad.problem) from None

    lists = (name for name in names if isinstance(fields.get(name), list))
    return fields | {name: all_linked(name) for name in lists}


def flattened(card: Card, words: Mapping[type, Callable[[Any], str]]) -> dict[str, object]:
    """Numbers, and text in the present language, with lists joined. `words` spells out each kind of part."""

    def flat(value: object) -> object:
        match value:
            case dict():
                return localise(value)
            case tuple():
                return "; ".join(str(flat(part)) for part in value)
            case Card():
                return localise(value.name)
        return words[type(value)](value) if type(value) in words else value

    return {name: flat(value) for name, value in asdict(card).items()}
