"""XLSX and ODS."""

import io
import zipfile
from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any

from msgspec.structs import replace

from vtt.engine.errors import UserError
from vtt.packs.card_files import normalised
from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.layout import Layout
from vtt.packs.spreadsheets.ods_layout import ods_layouts
from vtt.packs.spreadsheets.xlsx_layout import XlsxBook
from vtt.packs.unzipping import require_proportion
from vtt.platform.i18n import _

MOST_UNPACKED_MEGABYTES = 250


def _text(value: object) -> str:
    if isinstance(value, float):
        # A formula leaves 2.9999999999999996 where the sheet shows 3.
        return f"{value:.15g}"
    return normalised(value) if value and isinstance(value, str) else str(value)


def _rows(lines: list[list[Any]], layout: Layout, progress: grid.Progress) -> list[grid.Row]:
    for (row, column), text in layout.failed.items():
        lines += [[] for _row in range(row + 1 - len(lines))]
        lines[row] += [""] * (column + 1 - len(lines[row]))
        lines[row][column] = text
    return grid.filled_rows(
        (map(_text, line) if line.count("") < len(line) else () for line in lines), progress
    )


def _spread_merged(rows: list[grid.Row], layout: Layout) -> None:
    """A merged cell speaks for each of its rows that has something of its own."""
    numbers = [row.number - 1 for row in rows]
    for (top, left), (bottom, right) in layout.merged:
        covered = range(bisect_left(numbers, top), bisect_right(numbers, bottom))
        if covered and numbers[covered[0]] == top and (text := rows[covered[0]].cell(left)):
            layout.hold((top, left), len(text) * len(covered) * min(right - left + 1, grid.MOST_COLUMNS))
            for at in covered:
                rows[at].cells.extend([""] * (left + 1 - len(rows[at].cells)))
                rows[at].cells[left] = text
                if right > left:
                    rows[at] = replace(rows[at], spans=(*rows[at].spans, range(left, right + 1)))


def _grids(data: bytes, progress: grid.Progress) -> list[grid.Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 1024**2:
        raise UserError(_("it unpacks to more than {limit} MB").format(limit=MOST_UNPACKED_MEGABYTES))
    require_proportion(archive.infolist())
    parts = set(archive.namelist())
    found = (
        ods_layouts(archive, progress) if "content.xml" in parts else XlsxBook(archive, progress).layouts()
    )
    layouts, book = {one.name: one for one in found}, CalamineWorkbook.from_filelike(io.BytesIO(data))

    @cache
    def picture(part: str) -> bytes:
        """Empty for one that is only linked."""
        return archive.read(part) if part in parts else b""

    grids = []
    for sheet in sorted(book.sheets_metadata, key=lambda one: one.visible != SheetVisibleEnum.Visible):
        if sheet.typ == SheetTypeEnum.WorkSheet:
            layout = layouts[sheet.name]
            rows = _rows(
                book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False), layout, progress
            )
            _spread_merged(rows, layout)
            pictures: dict[int, list[bytes]] = {}
            # A picture beside a merged cell belongs to its first row.
            tall = [(top, bottom) for (top, _left), (bottom, _right) in layout.merged if bottom > top]
            filled = {row.number - 1 for row in rows}
            for at, names in layout.pictures.items():
                owner = at if at in filled else next((top for top, end in tall if top <= at <= end), at)
                pictures.setdefault(owner + 1, []).extend(map(picture, names))
            grids.append(grid.Grid(rows, sheet.name, pictures=pictures))
    return grids


def read_workbook(data: bytes, progress: grid.Progress) -> list[grid.Grid]:
    try:
        return _grids(data, progress)
    except (UserError, grid.Cancelled, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # The readers fail in many ways, and a panic in calamine is not even an Exception.
        raise UserError(_("it is not an XLSX or ODS workbook, or it is damaged")) from None
