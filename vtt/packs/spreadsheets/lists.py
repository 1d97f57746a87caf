"""A list in one cell: typed as `Melee +1; Stealth +2`, or as JSON, which can say everything."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from msgspec import Struct, inspect

from vtt.engine.cards import Card
from vtt.features.abilities.model import BaseAbility
from vtt.packs.spreadsheets.cells import BLANKS, BadCell, fields_of, scalar
from vtt.packs.spreadsheets.vocabulary import SUIT_SIGNS
from vtt.platform.i18n import _

# The card of one of these types that has this name or id. It raises `BadCell` if several have.
Find = Callable[[tuple[type, ...], str], Card | None]
# What a game knows of a part from its name alone.
Implied = Mapping[type, Callable[[str], dict[str, object]]]

_NUMBERED = re.compile(rf"(.+?)[\s:(]*([{''.join(SUIT_SIGNS)}])?\s*(?:(?<![^\W_])|(?=[-+−]))([-+−]?\d+)\)?")
_COUNTED = re.compile(r"(.+?)\s+[x×]\s*(\d+)")


def _compact(value: Any) -> Any:
    """Without defaults, or pictures, whose keys mean nothing in a file."""
    if isinstance(value, Struct):
        fields = {
            name: _compact(getattr(value, name))
            for name, field in fields_of(type(value)).items()
            if name != "picture" and getattr(value, name) != field.default
        }
        return {"kind": value.kind} | fields if isinstance(value, Card) else fields
    return [_compact(part) for part in value] if isinstance(value, tuple) else value


def write_list(values: tuple[Any, ...]) -> str:
    """Plain words are joined, unless one could be read back as “none”."""
    plain = (isinstance(value, str) and re.fullmatch(r"\w+(?: \w+)*", value) for value in values)
    if all(plain) and not any(value.lower() in BLANKS for value in values):
        return "; ".join(values)
    return json.dumps(_compact(values), ensure_ascii=False)


def read_list(cell: str, item: inspect.Type, find: Find, implied: Implied) -> list[Any]:
    if cell.startswith("["):
        try:
            return list(msgspec.json.decode(cell, type=list))
        except (msgspec.MsgspecError, RecursionError):
            raise BadCell(_("it starts like a JSON list but is not one")) from None
    parts = re.split(r"[;\n]" if re.search(r"[;\n]", cell) else ",", cell)
    return [_part(" ".join(part.split()), item, find, implied) for part in parts if part.strip()]


def _structs(kind: inspect.Type) -> tuple[type[Struct], ...]:
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return tuple(one.cls for one in kinds if isinstance(one, inspect.StructType))


def _part(text: str, kind: inspect.Type, find: Find, implied: Implied) -> Any:
    if not (types := _structs(kind)):
        return scalar(text, kind)
    if issubclass(types[0], Card):
        if card := find(types, text):
            return _compact(card)
        raise BadCell(_("there is no such card as “{name}” in the library").format(name=text))
    if issubclass(types[0], BaseAbility):
        raise BadCell(_("abilities are written in the card editor; rules in words go under “Special rules”"))
    if len(text) > 200:
        raise BadCell(_("it must be a list of short entries with semicolons between them"))
    fields = fields_of(types[0])
    if "card" in fields:
        # A name may end as a count does.
        whole = find(_structs(fields["card"].type), text)
        counted = None if whole else _COUNTED.fullmatch(text)
        name, count = counted.groups() if counted else (text, "1")
        card_fields = _part(name, fields["card"].type, find, implied)
        return {"card": card_fields, "count": scalar(count, fields["count"].type)}
    numbered = _NUMBERED.fullmatch(text)
    name, sign, amount = numbered.groups() if numbered else (text, None, None)
    title = "name" if "name" in fields else "kind"
    figure = next(field for field in ("rank", "damage", "amount") if field in fields)
    if amount is None:
        raise BadCell(_("“{entry}” needs a number after it").format(entry=text))
    if re.search(r"\d", name):
        raise BadCell(_("“{entry}” must be a name and one number").format(entry=text))
    part = {title: scalar(name, fields[title].type), figure: scalar(amount, fields[figure].type)}
    part |= implied[types[0]](name) if types[0] in implied else {}
    return part | ({"suit": SUIT_SIGNS[sign]} if sign and "suit" in fields else {})
