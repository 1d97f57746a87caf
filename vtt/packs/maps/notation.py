"""A map as it is typed: a line may be a text, such as "2,3 8,3", which is short and quick to read."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from vtt.display import Line
from vtt.engine.cards import BadField, Faults
from vtt.features.maps.card import MapCard
from vtt.platform.i18n import _

# The field of each kind of part that says where it is.
_PLACES = {"doors": "ends", "rooms": "outline", "pins": "at"}


def _points(typed: object, field: str) -> Any:
    if not isinstance(typed, str):
        return typed
    points = []
    for word in ",".join(part.strip() for part in typed.split(",")).split():
        try:
            x, y = map(float, word.split(","))
        except ValueError:
            problem = _("“{text}” is not a point such as 2,3.5")
            raise BadField(field, problem.format(text=word[:30])) from None
        points.append((x, y))
    return points


def _part(kind: str, typed: Any, field: str) -> Any:
    if kind == "walls":
        return _points(typed, field)
    name = _PLACES[kind]
    part = {name: typed} if kind == "doors" and not isinstance(typed, dict) else typed
    if not (isinstance(part, dict) and isinstance(part.get(name), str)):
        return part
    points = _points(part[name], f"{field}.{name}")
    if (wanted := {"doors": 2, "pins": 1}.get(kind, len(points))) != len(points):
        raise BadField(
            f"{field}.{name}", _("it must have two points") if wanted > 1 else _("it must be one point")
        )
    return part | {name: points[0] if kind == "pins" else points}


def from_typed(fields: dict[str, Any]) -> dict[str, Any]:
    """A map that has only a `picture` means it as its image."""
    fields, faults = dict(fields), Faults()
    if "image_key" in fields:
        raise BadField("image_key", _("there is no such field"))
    if "image" not in fields and "picture" in fields:
        fields["image"] = fields.pop("picture")
    for kind in ("walls", *_PLACES):
        if isinstance(typed := fields.get(kind), list):
            fields[kind] = []
            for number, one in enumerate(typed, start=1):
                with faults.gathering():
                    fields[kind].append(_part(kind, one, f"{kind}[{number}]"))
    faults.raise_any()
    return fields


def _text(line: Line) -> str:
    return " ".join(",".join(repr(float(one)).removesuffix(".0") for one in point) for point in line)


def as_typed(fields: dict[str, Any], image: str) -> dict[str, Any]:
    """`fields` are a card's, as plain values."""
    usual = MapCard(name="")
    typed = {
        name: value
        for name, value in fields.items()
        if name != "image_key" and (name == "size" or value != getattr(usual, name, None))
    }
    typed["image"] = image
    if typed.get("origin") == list(usual.origin):
        del typed["origin"]
    if "walls" in typed:
        typed["walls"] = [_text(wall) for wall in typed["walls"]]
    for kind, place in _PLACES.items():
        for part in typed.get(kind, ()):
            part.pop("id", None)
            part[place] = _text((part[place],) if kind == "pins" else part[place])
    return typed


def with_pinned(card: MapCard, id_of: Callable[[str, str], str]) -> MapCard:
    """`id_of` is given a pin's field and what stands in it."""
    pins = (
        replace(
            pin,
            clues=tuple(id_of("clues", clue) for clue in pin.clues),
            encounter=pin.encounter and id_of("encounter", pin.encounter),
        )
        for pin in card.pins
    )
    return replace(card, pins=tuple(pins))
