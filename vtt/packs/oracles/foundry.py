"""Roll tables exported from Foundry VTT."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from vtt.engine.cards import BadField
from vtt.features.oracle.model import OracleTable, Prompt
from vtt.packs.oracles.drafts import Draft, key_for, tidy
from vtt.packs.oracles.markup import without_html
from vtt.packs.oracles.rolls import dice_in, weighted
from vtt.platform.i18n import _


class _Result(Struct, rename="camel"):
    range: list[int | None] = []
    weight: Annotated[int, Meta(ge=0)] | None = 1
    # Up to version 12.
    text: str | None = None
    # From version 13.
    name: str | None = None
    description: str | None = None
    # What it refers to: up to version 9, up to 12, and from 13.
    collection: str | None = None
    result_id: str | None = None
    document_collection: str | None = None
    document_id: str | None = None
    document_uuid: str | None = None


class _Table(Struct):
    results: list[_Result]
    id: str | None = field(name="_id", default=None)
    name: str = ""
    description: str | None = None
    formula: str | None = None


def _words(html: str | None) -> str:
    """Links and inline rolls show their label, or else what they are."""
    text = re.sub(r"(?:@\w+\[[^\]]{0,300}\]|\[\[[^\]]{0,300}\]\])\{([^}]{0,300})\}", r"\1", html or "")
    text = re.sub(r"\[\[(?:/\w+ )?([^\]#]{1,300})(?:#[^\]]{0,300})?\]\]", r"\1", text)
    return without_html(re.sub(r"@(?!UUID)\w+\[([^\]]{1,300})\]", r"\1", text))


def _prompt(result: _Result, names: Mapping[str, str]) -> Prompt:
    parts = dict.fromkeys(filter(None, map(_words, (result.name, result.description or result.text))))
    kind = result.document_collection or result.collection
    target = result.document_uuid or f"{kind}.{result.document_id or result.result_id}"
    # An exported table has lost its id, so tables find each other by name.
    following = names.get(target.rpartition(".")[2]) or (
        next(iter(parts), "") if "RollTable." in target else ""
    )
    return Prompt(text=" — ".join(parts) or following, then=(key_for(following),) if following else ())


def _draft(table: _Table, names: Mapping[str, str]) -> Draft:
    formula, fault, notes = tidy(table.formula or ""), "", list[str]()
    dice = dice_in(formula) if re.fullmatch(r"[0-9dD%+ -]+", formula) else ""
    dice = dice if dice.count("d") == formula.lower().count("d") > 0 else formula
    rolls = [
        "-".join(dict.fromkeys(str(end) for end in result.range if end is not None))
        for result in table.results
    ]
    if not any(rolls) and table.results:
        try:
            dice, rolls = weighted([Fraction(result.weight or 1) for result in table.results])
        except BadField as bad:
            fault = bad.problem
    entries: dict[str | int, Prompt] = {}
    for at, (result, roll) in enumerate(zip(table.results, rolls, strict=True)):
        entry = replace(_prompt(result, names), roll=roll)
        if entry.then and entry.then[0] not in map(key_for, names.values()):
            notes.append(_("“{table}” is drawn too, once you import it.").format(table=entry.text))
        # Results with the same range are drawn together.
        if other := entries.get(roll):
            entry = replace(other, text=f"{other.text}; {entry.text}", then=other.then + entry.then)
        entries[roll or at] = entry
    found = OracleTable(
        name=tidy(table.name),
        description=_words(table.description),
        dice=dice,
        entries=tuple(entries.values()),
    )
    return Draft(found, tuple(dict.fromkeys(notes)), fault if entries else _("it has no entries"))


def read_foundry(documents: Sequence[Any]) -> list[Draft]:
    tables = msgspec.convert(documents, list[_Table], strict=False)
    names = {table.id: tidy(table.name) for table in tables if table.id}
    return [_draft(table, names) for table in tables]
