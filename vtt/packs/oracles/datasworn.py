"""The tables of a Datasworn ruleset or expansion, each with its credit and licence."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct, field

from vtt.features.oracle.model import MOST_AGAIN, OracleTable, Prompt
from vtt.packs.oracles.drafts import Draft, tidy
from vtt.packs.oracles.markup import without_markdown
from vtt.platform.i18n import _, ngettext

# Where rows are kept: in a table, a truth, a site's theme or domain, and a site.
_ROWS = ("rows", "options", "features", "dangers", "denizens")
_BLANK = re.compile(r"\{\{\w+[:>]([^{}]+)\}\}")
_LONGEST_NAME = 60


class _Author(Struct):
    name: str = ""


class _Source(Struct):
    title: str | None = None
    authors: list[_Author] = []
    url: str | None = None
    license: str | None = None


class _Span(Struct):
    min: int | None = None
    max: int | None = None


class _FurtherRoll(Struct):
    oracle: str | None = None
    auto: bool = False
    number_of_rolls: int = 1


class _Template(Struct):
    text: str | None = None


class _Row(_Span):
    # Later versions of the format keep the range here.
    roll: _Span | None = None
    text: str | None = None
    text2: str | None = None
    text3: str | None = None
    # A truth's option and a site's denizen have no text.
    summary: str | None = None
    name: str | None = None
    description: str | None = None
    template: _Template | None = None
    oracle_rolls: list[_FurtherRoll] | None = None


class _Node(_Source):
    """Whatever may hold tables: the whole file, a collection, a move, an asset, a truth or a table."""

    id: str = field(name="_id", default="")
    name: str | None = None
    summary: str | None = None
    source: _Source | None = field(name="_source", default=None)
    dice: str | None = None


class _Found(Struct):
    node: _Node
    path: tuple[str, ...]
    credit: str
    rows: list[_Row]


def _credit(source: _Source) -> str:
    authors = ", ".join(author.name for author in source.authors)
    return tidy(" · ".join(filter(None, (source.title, authors, source.url, source.license))))


def _key(node_id: str) -> str:
    return re.sub(r"[\W_]+", "-", node_id).strip("-")


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and any(
        isinstance(row, dict) and {"min", "roll"} & row.keys() for row in value
    )


def _found(value: Any, path: tuple[str, ...], credit: str) -> Iterator[_Found]:
    if isinstance(value, list):
        for child in value:
            yield from _found(child, path, credit)
    elif isinstance(value, dict):
        # A collection's contents may have any keys, such as `name`.
        own = {key: one for key, one in value.items() if not isinstance(one, dict) or key == "_source"}
        node = msgspec.convert(own, _Node, strict=False)
        credit = _credit(node.source or node) or credit
        name = node.name or without_markdown(node.summary or "")[:_LONGEST_NAME] * _are_rows([value])
        path = tuple(dict.fromkeys(filter(None, (*path, tidy(name).removesuffix(" Oracles")))))
        for key in filter(lambda key: _are_rows(value.get(key)), _ROWS):
            rows = msgspec.convert(value[key], list[_Row], strict=False)
            if key in _ROWS[:2]:
                yield _Found(node, path, credit, rows)
            else:
                yield _Found(_Node(), (*path, key.capitalize()), credit, rows)
        yield from _found(
            [one for key, one in value.items() if key not in ("_source", "_i18n")], path, credit
        )


def _meant(reference: str, names: Mapping[str, str]) -> str:
    """Published files refer to `factions/legacy` where the id is `factions/name/legacy`."""
    folder, _slash, last = reference.rpartition("/")
    near = [one for one in names if one.startswith(f"{folder}/") and one.endswith(f"/{last}")]
    return near[0] if reference not in names and len(near) == 1 else reference


def _prompt(row: _Row, names: Mapping[str, str]) -> Prompt:
    span, blanks = row.roll or row, dict[str, str]()

    def blank(found: re.Match[str]) -> str:
        meant = _meant(found[1], names)
        label = names.get(meant) or meant.rpartition("/")[2]
        while blanks.setdefault(label, _key(meant)) != _key(meant):
            label += "+"
        return f"[{label}]"

    first = row.text or row.summary or row.name or row.description
    texts = [without_markdown(_BLANK.sub("", text or "")) for text in (first, row.text2, row.text3)]
    if row.template and row.template.text:
        texts[0] = without_markdown(_BLANK.sub(blank, row.template.text))
    keys = [
        _key(_meant(one.oracle, names)) if one.oracle else ""
        for one in row.oracle_rolls or ()
        for _time in range(min(one.number_of_rolls, MOST_AGAIN) * one.auto)
    ]
    return Prompt(
        roll=str(span.min) if span.min == span.max else f"{span.min}-{span.max}",
        text=" — ".join(filter(None, texts)),
        again=min(keys.count(""), MOST_AGAIN),
        then=tuple(key for key in keys if key and key not in blanks.values()),
        blanks=blanks,
    )


def _draft(found: _Found, names: Mapping[str, str], keys: set[str]) -> Draft:
    rows = [row for row in found.rows if None not in ((row.roll or row).min, (row.roll or row).max)]
    table = OracleTable(
        name=" › ".join(found.path),
        id=_key(found.node.id),
        description=without_markdown(found.node.summary or ""),
        dice=re.sub(r"^1d(?!66)", "d", found.node.dice or "d100"),
        credit=found.credit,
        entries=tuple(_prompt(row, names) for row in rows),
    )
    missing = {label for entry in table.entries for label, key in entry.blanks.items() if key not in keys}
    notes = [
        _("“{table}” is drawn too, once you import it.").format(table=label) for label in sorted(missing)
    ]
    if left := len(found.rows) - len(rows):
        note = ngettext(
            "{n} row has no range, and is left out.", "{n} rows have no range, and are left out.", left
        )
        notes.append(note.format(n=left))
    return Draft(table, tuple(notes), "" if rows else _("it has no entries"))


def read_datasworn(document: Any) -> list[Draft]:
    tables = list(_found(document, (), ""))
    names = {table.node.id: tidy(table.node.name or "") for table in tables if table.node.id}
    keys = set(map(_key, names))
    return [_draft(table, names, keys) for table in tables]
