"""A pack as one table that imports back to the same cards, with its pictures in a folder beside it."""

import csv
import io
import os
import re
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from vtt.content.library import Library
from vtt.content.packs import Entry, Pack
from vtt.content.tables.cells import fields_of
from vtt.content.tables.delimited import guarded
from vtt.content.tables.lists import write_list
from vtt.core.errors import UserError
from vtt.i18n import LANGUAGES, _, localise

Line = Sequence[str | int]

# They hold whole lists and stories, which only a zip can carry.
NOT_IN_TABLES = ("oracle", "adventure")
_LONGEST_CELL = 32_767


def export_table(library: Library, pack: Pack, path: Path) -> None:
    """`path` ends in .csv or .xlsx. The pictures of `bestiary.csv` go in `bestiary-pictures`."""
    writer = {".csv": _csv, ".xlsx": _xlsx}.get(path.suffix.lower())
    if writer is None:
        raise UserError(_("{file} must end in .csv or .xlsx.").format(file=path.name))
    files: dict[Path, bytes] = {}
    folder, rows = path.parent / f"{path.stem.strip()}-pictures", []
    for entry in [one for one in library.entries if one.pack == pack and one.card.kind not in NOT_IN_TABLES]:
        cells = _cells(entry)
        if entry.card.picture and (data := library.pictures.read(entry.card.picture)):
            file = folder / PurePosixPath(entry.picture_file.replace("\\", "/")).name
            while files.setdefault(file, data) != data:
                file = file.with_stem(f"{file.stem}-2")
            cells["picture"] = f"{folder.name}/{file.name}"
        rows.append(cells)
    headers = _headers(rows)
    files[path] = writer([headers, *([cells.get(header, "") for header in headers] for cells in rows)])
    _write(files, path, folder)


def _cells(entry: Entry) -> dict[str, str | int]:
    card = entry.card
    cells: dict[str, str | int] = {"kind": card.kind}
    for name in fields_of(type(card)):
        match value := getattr(card, name):
            case dict():
                known = {code: value[code] for code in LANGUAGES if code in value}
                cells |= {f"{name} ({code})": text for code, text in known.items()} or {name: localise(value)}
            case tuple():
                cells[name] = write_list(value)
            case bool():
                cells[name] = "yes" if value else "no"
            case _:
                cells[name] = value
    return cells | {"id": card.id.partition("/")[2], "picture": ""}


def _headers(rows: list[dict[str, str | int]]) -> list[str]:
    """A field's languages stand together, and the columns that nobody edits come last."""
    headers = list(dict.fromkeys(["kind", *(header for cells in rows for header in cells)]))
    fields = [header.partition(" ")[0] for header in headers]
    place = {field: fields.index(field) for field in fields} | {"picture": 998, "id": 999}
    return sorted(headers, key=lambda header: (place[header.partition(" ")[0]], header))


def _csv(lines: list[Line]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guarded(c) if isinstance(c, str) else c for c in line] for line in lines)
    # Without the mark, Excel reads the accents as Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(lines: list[Line]) -> bytes:
    from openpyxl import Workbook  # type: ignore[import-untyped]

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.freeze_panes = "A2"
    for row, line in enumerate(lines, start=1):
        for column, value in enumerate(line, start=1):
            if isinstance(value, int):
                sheet.cell(row, column, value)
            elif len(value) > _LONGEST_CELL:
                message = _("“{column}” in row {row} is too long for an XLSX cell. Export a CSV or a zip.")
                raise UserError(message.format(column=lines[0][column - 1], row=row))
            elif value:
                # XML cannot hold control characters, so the format has an escape of its own.
                unsafe = r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
                cell = sheet.cell(row, column, re.sub(unsafe, lambda sign: f"_x{ord(sign[0]):04X}_", value))
                cell.data_type = "s"
                if guarded(value) != value:
                    cell.number_format = "@"
    book.save(stored := io.BytesIO())
    return stored.getvalue()


def _write(files: dict[Path, bytes], path: Path, folder: Path) -> None:
    """Everything is written under other names first, so a full disk leaves an earlier export whole."""
    drafts = {file: file.with_name(f".{uuid.uuid4().hex}.draft") for file in files}
    try:
        if len(files) > 1:
            folder.mkdir(exist_ok=True)
        for file, draft in drafts.items():
            with draft.open("wb") as out:
                out.write(files[file])
                out.flush()
                os.fsync(out.fileno())
        # The table first: it is the one that a spreadsheet may be holding open.
        for file, draft in reversed(drafts.items()):
            draft.replace(file)
    except OSError as error:
        raise UserError(
            _("{file} cannot be written: {reason}.").format(file=path, reason=error.strerror)
        ) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        with suppress(OSError):
            if len(files) > 1:
                folder.rmdir()
