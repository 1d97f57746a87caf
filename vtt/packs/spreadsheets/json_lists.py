"""A JSON list of objects, a card each."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from vtt.engine.errors import UserError
from vtt.packs.spreadsheets import grid
from vtt.platform.i18n import _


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
    if not lists or data.keys() & {"kind", "skills", "weapons", "effects"}:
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
