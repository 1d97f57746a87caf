"""A file or pasted cells, as a table with a header."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from vtt.engine.errors import UserError
from vtt.packs.card_files import decode, normalised
from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.delimited import read_delimited
from vtt.packs.spreadsheets.grid import Grid, Progress, Row
from vtt.packs.spreadsheets.headers import header_position, under_one_header, without_total
from vtt.packs.spreadsheets.json_lists import read_json
from vtt.packs.spreadsheets.vocabulary import key, recognised
from vtt.packs.spreadsheets.workbooks import read_workbook
from vtt.platform.i18n import _

_MOST_BYTES = grid.MOST_MEGABYTES * 1024**2
_NOT_A_TABLE = re.compile(r"[\x00-\x08]|\A(?:‰PNG|%PDF|<\?xml|<!DOCTYPE|<html|\{\\rtf)")


class Table(Struct, frozen=True):
    # All different, so that each can be named.
    headers: list[str]
    rows: list[Row]
    # Where its pictures are; pasted cells have none.
    folder: Path | None
    sheet: str
    notes: tuple[str, ...]
    # Those inside a workbook, by row number.
    pictures: dict[int, list[bytes]]


def read_tables(
    source: Path | str, progress: Progress = grid.unwatched, known: Iterable[str] = ()
) -> list[Table]:
    """One for each sheet, the likeliest first. `known` are headers that the user has named."""
    folder, names = source.parent if isinstance(source, Path) else None, {key(name) for name in known}
    with importing(source):
        tables = [_table(one, folder, names) for one in _grids(source, progress) if one.rows]
        if not (tables := [table for table in tables if table.rows]):
            raise UserError(_("it has no rows of cards under a header"))
    return sorted(tables, key=lambda table: -min(2, recognised(table.headers)))


@contextmanager
def importing(source: Path | str) -> Iterator[None]:
    """Makes a whole refusal of an `OSError`, or of half a sentence."""
    try:
        yield
    except (OSError, UserError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        if isinstance(source, str):
            raise UserError(
                _("What was pasted cannot be imported: {reason}.").format(reason=reason)
            ) from None
        message = _("{file} cannot be imported: {reason}.")
        raise UserError(message.format(file=source.name or source, reason=reason)) from None


def bytes_of(source: Path | str) -> bytes:
    if isinstance(source, str):
        data = source[: _MOST_BYTES + 1].encode(errors="replace")
    else:
        with source.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise grid.too_large()
    return data


def _grids(source: Path | str, progress: Progress) -> list[Grid]:
    data, suffix = bytes_of(source), source.suffix.lower() if isinstance(source, Path) else ""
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


def _distinct(headers: list[str], width: int) -> list[str]:
    labels: list[str] = []
    for column, header in enumerate(headers + [""] * (width - len(headers))):
        label = " ".join(header.split()) or grid.letters(column)
        while label in labels:
            label += f" #{grid.letters(column)}"
        labels.append(label)
    return labels


def _table(found: Grid, folder: Path | None, known: set[str]) -> Table:
    headers, rows, notes = found.headers, found.rows, list[str]()
    if headers is None and (position := header_position(rows, known)) is not None:
        if position:
            note = _("The header is in row {row}; what stands above it is not imported.")
            notes.append(note.format(row=rows[position].number))
        headers, rows = under_one_header(rows[position], rows[position + 1 :], notes)
    else:
        rows = without_total(rows, notes)
    if headers and len(headers) > grid.MOST_COLUMNS:
        raise grid.too_many_columns()
    if len(rows) > grid.MOST_ROWS:
        raise grid.too_many_rows()
    if headers is None:
        notes.append(_("There is no header, so the columns go by their letters."))
    width = len(headers) if headers and found.delimited else max((len(row.cells) for row in rows), default=0)
    if any("\ufffd" in cell for row in rows for cell in row.cells):
        notes.append(_("Some letters were damaged when the table was saved, and show as �."))
    if stray := sorted(found.pictures.keys() - {row.number for row in rows}):
        note = _("Pictures that lie on no card’s row are not imported. Their rows: {rows}.")
        notes.append(note.format(rows=", ".join(map(str, stray[:20]))))
    return Table(_distinct(headers or [], width), rows, folder, found.sheet, tuple(notes), found.pictures)
