"""A file or pasted cells, as a table with a header."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from vtt.engine.errors import UserError
from vtt.packs.card_files import decode, normalised
from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.delimited import read_delimited
from vtt.packs.spreadsheets.grid import Grid, Progress, Row
from vtt.packs.spreadsheets.json_lists import read_json
from vtt.packs.spreadsheets.vocabulary import key, recognised
from vtt.packs.spreadsheets.workbooks import read_workbook
from vtt.platform.i18n import _

_MOST_BYTES = grid.MOST_MEGABYTES * 1024**2
_TOTALS = {"total", "totals", "grandtotal", "totale", "totali", "totalecomplessivo"}
_NOT_A_TABLE = re.compile(r"[\x00-\x08]|\A(?:‰PNG|%PDF|<\?xml|<!DOCTYPE|<html|\{\\rtf)")


class Table(Struct, frozen=True):
    # All different, so that each can be named.
    headers: list[str]
    rows: list[Row]
    # Where its pictures are; pasted cells have none.
    folder: Path | None
    sheet: str
    notes: tuple[str, ...]


def read_tables(
    source: Path | str, progress: Progress = grid.unwatched, known: Iterable[str] = ()
) -> list[Table]:
    """One for each sheet, the likeliest first. `known` are headers that the user has named."""
    folder, names = source.parent if isinstance(source, Path) else None, {key(name) for name in known}
    try:
        tables = [_table(one, folder, names) for one in _grids(source, progress) if one.rows]
        if not (tables := [table for table in tables if table.rows]):
            raise UserError(_("it has no rows of cards under a header"))
    except (OSError, UserError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        if isinstance(source, str):
            raise UserError(
                _("What was pasted cannot be imported: {reason}.").format(reason=reason)
            ) from None
        message = _("{file} cannot be imported: {reason}.")
        raise UserError(message.format(file=source.name or source, reason=reason)) from None
    return sorted(tables, key=lambda table: -min(2, recognised(table.headers)))


def _grids(source: Path | str, progress: Progress) -> list[Grid]:
    if isinstance(source, str):
        data, suffix = source[: _MOST_BYTES + 1].encode(errors="replace"), ""
    else:
        with source.open("rb") as file:
            data, suffix = file.read(_MOST_BYTES + 1), source.suffix.lower()
    if len(data) > _MOST_BYTES:
        raise UserError(_("it is larger than {limit} MB").format(limit=grid.MOST_MEGABYTES))
    # The content decides, because files are often saved under the wrong ending.
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, progress)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(_("it is an old XLS file or has a password; save it as a plain XLSX"))
    text = normalised(data.decode()) if isinstance(source, str) else decode(data)
    # A table copied from a chat comes in a code fence. The line stays, so that rows keep their numbers.
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)
    if _NOT_A_TABLE.search(text):
        raise UserError(_("it is not a CSV, TSV, XLSX, ODS or JSON table"))
    is_json = suffix == ".json" or re.match(r'\s*(\[\s*[{\[]|\{\s*")', text)
    found = read_json(text, progress) if is_json else read_delimited(text, progress)
    return [found]


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _distinct(headers: list[str], width: int) -> list[str]:
    labels: list[str] = []
    for column, header in enumerate(headers + [""] * (width - len(headers))):
        label = " ".join(header.split()) or _letters(column)
        while label in labels:
            label += f" #{_letters(column)}"
        labels.append(label)
    return labels


def _header_position(rows: list[Row], known: set[str]) -> int | None:
    top = [row.cells for row in rows[: grid.HEADER_DEPTH]]
    widths = Counter(map(len, top))
    usual = max(widths, key=lambda width: (widths[width], width))
    for position, cells in enumerate(top):
        # A row with numbers in it is a card, however it is named, and the header cannot be below it.
        numbers = sum(bool(re.fullmatch(r"[-+−]?\d+", cell)) for cell in cells)
        if numbers and len(cells) >= usual and recognised(cells) <= numbers:
            top = top[:position]
            break
    scores = [recognised(cells) + sum(key(cell) in known for cell in cells) for cells in top]
    if any(scores):
        return max(range(len(top)), key=lambda at: (scores[at], len(top[at]) >= usual))
    return next((position for position, cells in enumerate(top) if len(cells) >= usual), None)


def _table(found: Grid, folder: Path | None, known: set[str]) -> Table:
    headers, rows, notes = found.headers, found.rows, list(found.notes)
    if headers is None and (position := _header_position(rows, known)) is not None:
        headers = rows[position].cells
        if position:
            note = _("The header is in row {row}; what stands above it is not imported.")
            notes.append(note.format(row=rows[position].number))
        # Tables joined end to end repeat their header.
        rows = [row for row in rows[position + 1 :] if row.cells != headers]
    if len(rows) > 1 and key(next(filter(None, rows[-1].cells))) in _TOTALS:
        notes.append(_("Row {row} is taken for a total, and is not imported.").format(row=rows[-1].number))
        rows = rows[:-1]
    if len(rows) > grid.MOST_ROWS:
        raise grid.too_many_rows()
    if headers is None:
        notes.append(_("There is no header, so the columns go by their letters."))
    width = len(headers) if headers and found.delimited else max((len(row.cells) for row in rows), default=0)
    if any("\ufffd" in cell for row in rows for cell in row.cells):
        notes.append(_("Some letters were damaged when the table was saved, and show as �."))
    return Table(_distinct(headers or [], width), rows, folder, found.sheet, tuple(notes))
