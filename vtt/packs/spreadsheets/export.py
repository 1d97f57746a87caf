"""A pack as one table that imports back to the same cards, with its pictures in a folder beside it."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from vtt.engine.errors import UserError
from vtt.packs.library import Library
from vtt.packs.outputs import saving_as
from vtt.packs.packs import Entry, Pack
from vtt.packs.pictures.store import PictureShelf
from vtt.packs.references import key_of
from vtt.packs.spreadsheets.cells import fields_of
from vtt.packs.spreadsheets.delimited import guarded
from vtt.packs.spreadsheets.grid import Progress, unwatched
from vtt.packs.spreadsheets.lists import write_list
from vtt.packs.spreadsheets.picture_finder import EXPORTED
from vtt.platform import atomic
from vtt.platform.i18n import LANGUAGES, _, localise

Line = Sequence[str | int]

# They hold whole lists and stories, which only a zip can carry.
NOT_IN_TABLES = ("oracle", "adventure", "map")
_LONGEST_CELL = 32_767


def export_table(
    library: Library, pack: Pack, path: Path, separator: str = ",", progress: Progress = unwatched
) -> None:
    """`path` ends in .csv or .xlsx. The pictures of `bestiary.csv` go in `bestiary-pictures`."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(_("{file} must end in .csv or .xlsx.").format(file=path.name))
    # By key, since together they may be hundreds of megabytes.
    files: dict[Path, str] = {}
    folder, rows = path.parent / f"{path.stem.strip()}{EXPORTED}", []
    entries = [one for one in library.entries_of(pack) if one.card.kind not in NOT_IN_TABLES]
    for done, entry in enumerate(entries):
        progress(done, len(entries))
        cells = _cells(entry)
        if (key := entry.card.picture) and library.pictures.read(key):
            file = folder / PurePosixPath(entry.picture_file.replace("\\", "/")).name
            while files.setdefault(file, key) != key:
                file = file.with_stem(f"{file.stem}-2")
            cells["picture"] = f"{folder.name}/{file.name}"
        rows.append(cells)
    headers = _headers(rows)
    lines: list[Line] = [headers, *([cells.get(header, "") for header in headers] for cells in rows)]
    table = _csv(lines, separator) if path.suffix.lower() == ".csv" else _xlsx(lines, progress)
    _write(path, table, folder, files, library.pictures, progress)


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
    return cells | {"id": key_of(card), "picture": ""}


def _headers(rows: list[dict[str, str | int]]) -> list[str]:
    """A field's languages stand together, and the columns that nobody edits come last."""
    headers = list(dict.fromkeys(["kind", *(header for cells in rows for header in cells)]))
    fields = [header.partition(" ")[0] for header in headers]
    place = {field: fields.index(field) for field in fields} | {"picture": 998, "id": 999}
    return sorted(headers, key=lambda header: (place[header.partition(" ")[0]], header))


def _csv(lines: list[Line], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [guarded(c) if isinstance(c, str) else c for c in line] for line in lines
    )
    # Without the mark, Excel reads the accents as Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(lines: list[Line], progress: Progress) -> bytes:
    from openpyxl import Workbook  # type: ignore[import-untyped]
    from openpyxl.cell import WriteOnlyCell  # type: ignore[import-untyped]

    for row, line in enumerate(lines, start=1):
        for header, value in zip(lines[0], line, strict=True):
            if len(str(value)) > _LONGEST_CELL:
                message = _("“{column}” in row {row} is too long for an XLSX cell. Export a CSV or a zip.")
                raise UserError(message.format(column=header, row=row))

    def cell_of(value: str | int) -> object:
        if isinstance(value, int) or not value:
            return None if value == "" else value
        # XML cannot hold control characters, so the format has an escape of its own.
        unsafe = r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
        cell = WriteOnlyCell(sheet, re.sub(unsafe, lambda sign: f"_x{ord(sign[0]):04X}_", value))
        cell.data_type = "s"
        if guarded(value) != value:
            cell.number_format = "@"
        return cell

    # It keeps no row in memory.
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    try:
        for done, line in enumerate(lines):
            progress(done, len(lines))
            sheet.append([*map(cell_of, line)])
    finally:
        # Only this removes the temporary file of its rows.
        book.save(stored := io.BytesIO())
    return stored.getvalue()


def _write(
    path: Path, table: bytes, folder: Path, pictures: dict[Path, str], shelf: PictureShelf, progress: Progress
) -> None:
    """Everything is written under other names first, so a full disk leaves an earlier export whole."""
    try:
        # The table takes its name first: it is the one that a spreadsheet may be holding open.
        with ExitStack() as later, saving_as(path) as draft:
            draft.write_bytes(table)
            if pictures:
                atomic.make_folder(folder)
            for done, (file, key) in enumerate(pictures.items()):
                progress(done, len(pictures))
                later.enter_context(saving_as(file)).write_bytes(shelf.read(key) or b"")
            progress(1, 1)
    finally:
        with suppress(OSError):
            if pictures:
                folder.rmdir()
