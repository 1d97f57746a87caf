"""A card's fields on their way in from a pack and out to a listing."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import asdict

from vtt.engine.cards import Card
from vtt.platform.i18n import localise


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """A table nested in a card."""


class Find(Protocol):
    def __call__(self, name: str, field: str = "", /) -> Any:
        """The fields of the card with this id or name, which stands in `field`. Raises `BadField`."""


def link_lists(fields: dict[str, Any], names: Iterable[str], find: Find) -> dict[str, Any]:
    """In the named lists, `"ghoul"` and `{ card = "ghoul" }` get the card that has this id or name."""

    def linked(value: object, name: str) -> object:
        if isinstance(value, dict) and isinstance(value.get("card"), str):
            return {**value, "card": find(value["card"], name)}
        return find(value, name) if isinstance(value, str) else value

    lists = (name for name in names if isinstance(fields.get(name), list))
    return fields | {name: [linked(value, name) for value in fields[name]] for name in lists}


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


def label_of(fields: object) -> str:
    """What a fault calls a table as it was typed."""
    name = (fields.get("name") or fields.get("id") or "") if isinstance(fields, dict) else ""
    return str(localise(name) if isinstance(name, dict) else name).strip()
