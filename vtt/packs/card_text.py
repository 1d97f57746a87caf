"""One card's lines of TOML. tomlkit keeps comments but is slow, so it reads only the card that changes."""

import itertools
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any

import tomli_w
import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from vtt.packs.packs import Reference

# From a card's lines to its new ones.
Edit = Callable[[str], str]


def written(kind: str, fields: dict[str, Any]) -> str:
    # Dumped as a table, which tomli-w never folds onto one line, and then made one of a list.
    return tomli_w.dumps({kind: fields}).replace(f"[{kind}]", f"[[{kind}]]", 1)


def _split(text: str) -> tuple[str, str]:
    """A comment at the end of a card's lines introduces the next card."""
    lines = reversed(text.splitlines(keepends=True))
    ending = sum(map(len, itertools.takewhile(re.compile(r"""\s*$|\s*#(?!.*(?:"{3}|'{3}))""").match, lines)))
    return text[: len(text) - ending], text[len(text) - ending :]


def removed(text: str) -> str:
    return _split(text)[1].lstrip("\n")


def _edited(text: str, change: Callable[[Any], object]) -> str:
    body, ending = _split(text)
    body = body.rstrip("\n") + "\n"
    try:
        document = tomlkit.parse(body)
    except ValueError:
        # As it was loaded.
        document = tomlkit.parse(body.replace("\N{NO-BREAK SPACE}", " "))
    [table] = document.values()
    change(table[0] if isinstance(table, AoT) else table)
    return document.as_string() + ending


def updated(kind: str, fields: dict[str, Any], unchanged: Collection[str], text: str) -> str:
    """With these fields. In a card that has comments, those `unchanged` stay as they were typed."""
    body, ending = _split(text)
    if "#" not in body or not re.match(rf"\s*\[+\s*{kind}\s*\]", body):
        return written(kind, fields) + ending

    def change(table: Any) -> None:
        # A field that is emptied keeps its line, and so its comment.
        empty = {
            name: "" if isinstance(table[name], str) else []
            for name in table
            if isinstance(table[name], str | Array)
        }
        _update(table, empty | fields, (*unchanged, "kind"))

    return _edited(text, change)


def _update(table: Any, fields: dict[str, Any], unchanged: Collection[str] = ()) -> None:
    for name in [name for name in table if name not in fields and name not in unchanged]:
        del table[name]
    for name, value in fields.items():
        if name not in table and name not in unchanged:
            table[name] = _inline(value)
        elif name not in unchanged:
            _put(table, name, value)


def _put(holder: Any, place: str | int, value: Any) -> None:
    old = holder[place]
    if old == value:
        return
    if isinstance(old, dict) and isinstance(value, dict):
        _update(old, value)
    elif isinstance(value, list) and _can_hold(old, value):
        _update_list(old, value)
    else:
        holder[place] = _inline(value)


def _can_hold(old: object, parts: list[Any]) -> bool:
    return isinstance(old, Array) or (isinstance(old, AoT) and all(isinstance(one, dict) for one in parts))


def _is_same(typed: Any, part: Any) -> bool:
    """What was typed may leave out defaults."""
    if isinstance(typed, dict) and isinstance(part, dict):
        return all(_is_same(value, part.get(name)) for name, value in typed.items())
    return bool(typed == part)


def _update_list(old: Any, parts: list[Any]) -> None:
    """Parts are added and removed where the lists differ, so that each comment stays with its own."""
    spare = len(old) - len(parts)
    for position, part in enumerate(parts):
        while spare > 0 and not _is_same(old[position], part) and _comes(old[position + 1 :][:spare], [part]):
            del old[position]
            spare -= 1
        later = parts[position + 1 :][:-spare]
        if position == len(old) or (
            spare < 0 and not _is_same(old[position], part) and _comes([old[position]], later)
        ):
            old.insert(position, part if isinstance(old, AoT) else _inline(part))
            spare += 1
        else:
            _put(old, position, part)
    while len(old) > len(parts):
        del old[len(old) - 1]


def _comes(typed: Iterable[Any], parts: list[Any]) -> bool:
    return any(_is_same(one, part) for one in typed for part in parts)


def _inline(value: Any) -> Any:
    """On its own line, where no later line can fall under its header."""
    if isinstance(value, dict):
        table: InlineTable = tomlkit.inline_table()
        table.update({name: _inline(part) for name, part in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def pinned(references: Collection[Reference], text: str) -> str:
    """With ids in place of those names."""
    keys = {(one.field, one.name): one.key for one in references}

    def pin(holder: Any, field: str = "") -> None:
        for place in list(holder) if isinstance(holder, dict) else range(len(holder)):
            inner = place if isinstance(place, str) and place != "card" and field != "blanks" else field
            if isinstance(value := holder[place], dict | list):
                pin(value, inner)
            elif isinstance(value, str) and (inner, str(value)) in keys:
                holder[place] = keys[inner, str(value)]

    return _edited(text, pin)
