"""The oracles of a Datasworn ruleset or expansion, each with its credit and licence."""

import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct, field

from vtt.engine.errors import UserError
from vtt.features.oracle.model import MOST_AGAIN, OracleTable, Prompt
from vtt.packs.oracles.drafts import Draft, tidy, without_markdown
from vtt.platform.i18n import _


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
    template: _Template | None = None
    oracle_rolls: list[_FurtherRoll] | None = None


class _Node(_Source):
    """The whole file, a collection or a table."""

    id: str = field(name="_id", default="")
    name: str = ""
    summary: str | None = None
    source: _Source | None = field(name="_source", default=None)
    dice: str = "1d100"
    rows: list[_Row] = []
    oracles: dict[str, "_Node"] = {}
    contents: dict[str, "_Node"] = {}
    collections: dict[str, "_Node"] = {}


def _credit(source: _Source) -> str:
    authors = ", ".join(author.name for author in source.authors)
    return tidy(" · ".join(filter(None, (source.title, authors, source.url, source.license))))


def _key(node_id: str) -> str:
    return re.sub(r"[\W_]+", "-", node_id).strip("-")


def _prompts(rows: list[_Row]) -> Iterator[Prompt]:
    for row in rows:
        span = row.roll or row
        # A row with no range is only there to be read in the book.
        if span.min is None or span.max is None:
            continue
        further = [one for one in row.oracle_rolls or () if one.auto]
        times = [max(0, min(one.number_of_rolls, MOST_AGAIN)) for one in further]
        keys = [
            _key(one.oracle or "") for one, count in zip(further, times, strict=True) for _n in range(count)
        ]
        # A template such as “{{text:a}} of {{text:b}}” asks for a roll on each of its tables.
        template = row.template.text if row.template and not keys else None
        keys += map(_key, re.findall(r"\{\{\w+[:>]([^{}]+)\}\}", template or ""))
        texts = (without_markdown(text or "") for text in (row.text, row.text2, row.text3))
        yield Prompt(
            roll=str(span.min) if span.min == span.max else f"{span.min}-{span.max}",
            text=" — ".join(filter(None, texts)),
            again=min(keys.count(""), MOST_AGAIN),
            then=tuple(filter(None, keys)),
        )


def _tables(node: _Node, above: tuple[str, ...], credit: str) -> Iterator[Draft]:
    credit = _credit(node.source or node) or credit
    path = tuple(dict.fromkeys(filter(None, (*above, tidy(node.name).removesuffix(" Oracles")))))
    if entries := tuple(_prompts(node.rows)):
        table = OracleTable(
            name=" › ".join(path),
            id=_key(node.id),
            description=without_markdown(node.summary or ""),
            dice=re.sub(r"^1d(?!66)", "d", node.dice),
            credit=credit,
            entries=entries,
        )
        yield Draft(table)
    for child in (node.oracles | node.contents).values():
        yield from _tables(child, path, credit)
    for child in node.collections.values():
        yield from _tables(child, path, credit)


def read_datasworn(text: str) -> list[Draft]:
    try:
        drafts = list(_tables(msgspec.json.decode(text, type=_Node, strict=False), (), ""))
    except msgspec.ValidationError as error:
        raise UserError(_("it is not laid out as Datasworn ({detail})").format(detail=error)) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(_("it is not valid JSON ({detail})").format(detail=error)) from None
    if not drafts:
        raise UserError(_("it is JSON, but holds no Datasworn oracles"))
    return drafts
