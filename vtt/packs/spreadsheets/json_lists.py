"""A JSON list of objects, a card each."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from vtt.engine.errors import UserError
from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.cells import BadCell
from vtt.packs.spreadsheets.vocabulary import meanings
from vtt.platform.i18n import _, joined

_BODIES = ("desc", "description", "descrizione", "text", "testo", "entries", "effect", "effetto", "value")


def listed(cell: str) -> list[Any]:
    """What a cell holds, if it is a JSON list."""
    with suppress(ValueError, RecursionError):
        return list(json.loads(cell)) if re.match(r'\[\s*[{"]', cell) else []
    return []


def _named(value: Any) -> tuple[str, Any]:
    fields = {name.lower(): part for name, part in value.items()}
    title = next((part for name, part in fields.items() if "name" in meanings(name)[0]), "")
    body = next((fields[name] for name in _BODIES if name in fields), None)
    if body is None and not title and len(value) == 1:
        [(title, body)] = value.items()
    if not isinstance(title, str) or not (title or body is not None):
        raise BadCell(_("each entry of the list needs a name or a text"))
    return title, body


def prose(value: Any, between: str = "\n") -> str:
    """A list of named traits, a line each: `Slippery: It cannot be held.`"""
    if isinstance(value, dict):
        title, body = _named(value)
        # Pieces with no names are one running text, cut where it has links.
        pieces = isinstance(body, list) and all(isinstance(one, dict) and not _named(one)[0] for one in body)
        text = prose(body, "" if pieces else " ")
        return joined(title.strip().rstrip(".:"), " ".join(text.split()), by=": ") if title else text
    return between.join(map(prose, value)) if isinstance(value, list) else _text(value)


def sole_number(cell: str) -> str:
    """`[{"value": 12}]` is 12 and a remark."""
    match listed(cell):
        case [{"value": int(number)}]:
            return str(number)
    return cell


def _text(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(part, str) and ";" not in part for part in value):
        return "; ".join(value)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _flat(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """`{"name": {"it": …}}` gives the column `name.it`."""
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, _text(value)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        # One object a line is a list too.
        with suppress(ValueError):
            if lines := [json.loads(line) for line in text.split("\n") if line.strip()]:
                return lines
        reason = _("it is not valid JSON at line {line}, column {column}")
        raise UserError(reason.format(line=error.lineno, column=error.colno)) from None


def _entries(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    lists = [part for part in data.values() if isinstance(part, list) and part and isinstance(part[0], dict)]
    # One card's own lists are not lists of cards.
    own = (name for name, part in data.items() if part not in lists or "name" not in meanings(name)[0])
    fields = {field for name in own for field in meanings(name)[0]}
    stats = "name" in fields and fields - {
        "name",
        "id",
        "description",
        "text",
        "picture",
        "kind",
        "items",
        "foes",
    }
    if not lists or stats or data.keys() & {"kind", "skills", "weapons", "effects"}:
        return [data]
    return lists[0] if len(lists) == 1 else None


def read_json(text: str, progress: grid.Progress) -> grid.Grid:
    try:
        entries = _entries(_parsed(text))
        if not isinstance(entries, list):
            raise UserError(_("it must be a JSON list with an object for each card"))
        if len(entries) > grid.MOST_ROWS + 1:
            raise grid.too_many_rows()
        if all(isinstance(entry, list) for entry in entries):
            return grid.Grid(grid.filled_rows((map(_text, entry) for entry in entries), progress))
        for number, entry in enumerate(entries, start=1):
            if not isinstance(entry, dict):
                raise UserError(_("entry {number} of the list is not an object").format(number=number))
        objects = [dict(_flat(entry)) for entry in entries]
        # Half of a surrogate pair is valid JSON, but no file could hold it.
        "".join(name + cell for fields in objects for name, cell in fields.items()).encode()
    except (ValueError, RecursionError):
        raise UserError(_("it holds a value that cannot be read")) from None
    headers = list(dict.fromkeys(name for fields in objects for name in fields))
    if len(headers) > grid.MOST_COLUMNS:
        raise grid.too_many_columns()
    lines = ([fields.get(name, "") for name in headers] for fields in objects)
    return grid.Grid(grid.filled_rows(lines, progress), headers=headers)
