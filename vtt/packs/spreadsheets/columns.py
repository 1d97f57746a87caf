"""Which field each column fills. A mapping has a target for each column: `cost`, `name.it`, or none."""

import re
from collections.abc import Mapping, Sequence

from msgspec import inspect

from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.packs.spreadsheets.cells import BadCell, fields_of, holds_abilities, is_text, pair_in, scalar
from vtt.packs.spreadsheets.sources import Table
from vtt.packs.spreadsheets.vocabulary import KIND, key, kind_named, meanings
from vtt.platform.i18n import LANGUAGES, _

DEFAULT_KIND = "creature"


def two_sided_kinds(system: str) -> list[str]:
    game = GAMES[system]
    named = {kind: one for kind, one in game.card_types.items() if "card" not in fields_of(one)}
    return [kind for kind, card_type in named.items() if kind != "map" and game.back(card_type(name=kind))]


def kinds_in(table: Table, mapping: Sequence[str], system: str, kind: str) -> list[str]:
    if KIND not in mapping:
        return [kind]
    column = mapping.index(KIND)
    named = {kind_named(cell) if cell else kind for cell in {row.cell(column) for row in table.rows}}
    return [one for one in GAMES[system].card_types if one in named] or [kind]


def targets(system: str, kinds: Sequence[str]) -> dict[str, inspect.Type]:
    """Everything that a column can fill in cards of these kinds."""
    fields = [field for kind in kinds for field in fields_of(GAMES[system].card_types[kind]).values()]
    found = {field.name: field.type for field in fields} | {KIND: inspect.StrType()}
    return found | {
        f"{one.name}.{code}": one.type for one in fields if is_text(one.type) for code in LANGUAGES
    }


def _suits(cell: str, kind: inspect.Type) -> bool:
    """For a header with two meanings: `Attacco` holds a name in one table and a number in another."""
    if is_text(kind):
        return not (re.fullmatch(r"[-+−\d.,\s]+", cell) or pair_in(cell))
    if holds_abilities(kind):
        return cell.startswith("[")
    try:
        scalar((pair_in(cell) or (cell,))[0], kind)
    except BadCell:
        return False
    return True


def _sample(table: Table, column: int) -> list[str]:
    return [cell for row in table.rows[:200] if (cell := row.cell(column))]


def _kind_column(table: Table, system: str, free: Sequence[int]) -> int | None:
    for column in free:
        if KIND in meanings(table.headers[column])[0] and (cells := _sample(table, column)):
            kinds = sum(kind_named(cell) in GAMES[system].card_types for cell in cells)
            if kinds * 2 >= len(cells) or (table.headers[column] == KIND and any(map(kind_named, cells))):
                return column
    return None


def _guess(table: Table, column: int, possible: Mapping[str, inspect.Type]) -> tuple[int, str]:
    ranks, language = meanings(table.headers[column])
    named = {f"{field}.{language}".rstrip("."): rank for field, rank in ranks.items()}
    # A field that the vocabulary lacks still goes by its own name.
    named = named or {target: 0 for target in possible if key(target) == key(table.headers[column])}
    options = [target for target in named if target in possible and target != KIND]
    if len(options) > 1 and not (table.headers[column] in options and KIND in table.headers):
        cells = _sample(table, column)
        fitting = [one for one in options if sum(_suits(c, possible[one]) for c in cells) * 2 > len(cells)]
        options = [one for one in fitting if not is_text(possible[one])] or fitting or options
    return min(((named[target], target) for target in options), default=(0, ""))


def suggest(table: Table, system: str, kind: str, chosen: Mapping[int, str] | None = None) -> list[str]:
    """The user's choices, and for the other columns what their headers say."""
    mapping = [(chosen or {}).get(column, "") for column in range(len(table.headers))]
    free = [column for column in range(len(mapping)) if column not in (chosen or {})]
    if KIND not in mapping and (found := _kind_column(table, system, free)) is not None:
        mapping[found] = KIND
        free.remove(found)
    possible = targets(system, kinds_in(table, mapping, system, kind))
    mapping = [target if target in possible else "" for target in mapping]
    for (_rank, target), column in sorted((_guess(table, column, possible), column) for column in free):
        if target not in mapping:
            mapping[column] = target
    return mapping


def mapping_from(table: Table, system: str, kind: str, pairs: Sequence[tuple[str, str]]) -> list[str]:
    """`pairs` are columns and fields as typed; an empty field leaves the column out."""
    typed = {_column(table, header): field.strip() for header, field in pairs}
    chosen = {column: KIND if KIND in meanings(field)[0] else "" for column, field in typed.items()}
    possible = targets(system, kinds_in(table, suggest(table, system, kind, chosen), system, kind))
    for column, field in typed.items():
        ranks, language = meanings(field)
        options = [f"{one}.{language}".rstrip(".") for one in sorted(ranks, key=ranks.__getitem__)]
        target = next((one for one in (field, *options) if one in possible), "")
        if field and not target:
            known = ", ".join(one for one in possible if "." not in one)
            message = _("There is no field “{field}”. The fields are: {known}.")
            raise UserError(message.format(field=field, known=known))
        if target and target in (chosen[other] for other in chosen if other != column):
            raise UserError(_("Two columns are mapped to “{field}”.").format(field=target))
        chosen[column] = target
    return suggest(table, system, kind, chosen)


def _column(table: Table, header: str) -> int:
    if header.strip() in table.headers:
        return table.headers.index(header.strip())
    for column, one in enumerate(table.headers):
        if key(one) == key(header):
            return column
    message = _("There is no column “{column}”. The columns are: {known}.")
    raise UserError(message.format(column=header, known=", ".join(table.headers)))
