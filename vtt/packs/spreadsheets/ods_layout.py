"""The layout of an ODS workbook's sheets."""

import re
from zipfile import ZipFile

from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.layout import NO_RESULT, Budget, Layout, events

_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_CELLS = ("table-cell", "covered-table-cell")


def _points(length: str) -> float:
    found = re.fullmatch(r"(-?[\d.]+)(\w\w)", length)
    return float(found[1]) * _POINTS[found[2]] if found else 0


def ods_layouts(archive: ZipFile, progress: grid.Progress) -> list[Layout]:
    budget, sheets, heights = Budget(), [], dict[str, float]()
    sheet, style = Layout("", budget), ""
    row = column = rows = letters = 0
    cell, frame, floating = dict[str, str](), dict[str, str](), list[tuple[str, int, float, float]]()
    for count, (tag, fields) in enumerate(events(archive, "content.xml")):
        if count % 10_000 == 0:
            progress(0, 0)
        if not tag:
            letters += len(fields["text"])
        elif tag in _CELLS:
            cell, letters = fields, len(fields.get("string-value", ""))
        elif tag[1:] in _CELLS:
            columns = int(cell.get("number-columns-repeated", 1))
            _count_cell(sheet, cell, (row, column), (rows, columns), letters)
            column += columns
        elif tag == "s":
            letters += int(fields.get("c", 1))
        elif tag == "table-row":
            rows, column = int(fields.get("number-rows-repeated", 1)), 0
            if height := heights.get(fields.get("style-name", "")):
                sheet.heights |= dict.fromkeys(range(row, min(row + rows, grid.MOST_ROWS)), height)
        elif tag == "/table-row":
            row += rows
        elif tag == "table":
            sheets.append(sheet := Layout(fields.get("name", ""), budget))
            row = 0
        elif tag == "style":
            style = fields.get("name", "")
        elif tag == "table-row-properties":
            heights[style] = _points(fields.get("row-height", ""))
        elif tag == "frame":
            frame = fields
        elif tag == "image" and frame:
            # One that is anchored to the page comes before the first row. A frame may hold a spare copy.
            place = _points(frame.get("y", "")), _points(frame.get("height", ""))
            floating.append((fields.get("href", "").removeprefix("./"), row, *place))
            frame = {}
        elif tag == "/table":
            while floating:
                sheet.float_picture(*floating.pop(0))
            sheet.heights.clear()
    return sheets


def _count_cell(
    sheet: Layout, cell: dict[str, str], place: tuple[int, int], times: tuple[int, int], letters: int
) -> None:
    (row, column), (rows, columns) = place, times
    if letters or any("value" in name or name == "formula" for name in cell):
        sheet.hold((row + rows - 1, column + columns - 1), letters * rows * columns)
    if cell.get("value-type") == "error" or ("formula" in cell and not letters and "value-type" not in cell):
        sheet.failed[place] = NO_RESULT
    tall, wide = (int(cell.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
    if tall * wide > 1:
        sheet.merged.append((place, (row + tall - 1, column + wide - 1)))
