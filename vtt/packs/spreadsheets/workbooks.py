"""XLSX and ODS."""

import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from vtt.engine.errors import UserError
from vtt.packs.spreadsheets import grid
from vtt.platform.i18n import _

MOST_UNPACKED_MEGABYTES = 250
# Stands for a formula that was saved without its result.
NO_RESULT = "#FORMULA!"

_FARTHEST_ROW = 99_999
_FAR_ROW = re.compile(rb'<(?:\w+:)?c [^>]*?r="[A-Z]+\d{6,}"[^>/]*>')
_FAR_COLUMN = re.compile(rb'<(?:\w+:)?c [^>]*?r="(?:[A-Z]{3}|[J-Z][A-Z])\d+"[^>/]*>')
_FAILED = re.compile(rb' t="e"|</f>(?:<v ?/>|<v></v>|</c>)')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^>]*)>")
_REPEATED = re.compile(rb'number-(?:rows|columns)-repeated="(\d{1,18})"')


def _check_ods_extent(xml: bytes) -> None:
    row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        times = int(repeated[1]) if (repeated := _REPEATED.search(tag[2])) else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2] and row > _FARTHEST_ROW:
                raise grid.too_many_rows()
            if b"value" in tag[2] and column > grid.MOST_COLUMNS:
                raise grid.too_many_columns()


def _inspect(data: bytes, progress: grid.Progress) -> bool:
    """Calamine holds every cell up to the farthest, so size is checked first. True if a formula failed."""
    failed = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 1024**2:
            raise UserError(_("it unpacks to more than {limit} MB").format(limit=MOST_UNPACKED_MEGABYTES))
        for part in archive.infolist():
            progress(0, 0)
            with archive.open(part) as packed:
                xml = packed.read(part.file_size + 1)
            if part.filename == "content.xml":
                _check_ods_extent(xml)
            elif "worksheets/" in part.filename:
                if _FAR_ROW.search(xml):
                    raise grid.too_many_rows()
                if _FAR_COLUMN.search(xml):
                    raise grid.too_many_columns()
                failed = failed or bool(_FAILED.search(xml))
    return failed


def _failed_cells(data: bytes) -> Iterator[tuple[str, int, int, str]]:
    """Calamine shows these as empty, and they would pass for stats that were left out."""
    import openpyxl  # type: ignore[import-untyped]

    with warnings.catch_warnings(action="ignore"):
        books: list[Any] = [
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
        ]
        for results, formulas in zip(*(book.worksheets for book in books), strict=True):
            results.reset_dimensions()
            formulas.reset_dimensions()
            for lines in zip(results.iter_rows(), formulas.iter_rows(), strict=True):
                for result, formula in zip(*lines, strict=True):
                    lacking = formula.data_type == "f" and result.data_type == "n" and result.value is None
                    if lacking or result.data_type == "e":
                        yield results.title, result.row, result.column, result.value or NO_RESULT


def _text(value: object) -> str:
    if isinstance(value, float):
        # A formula leaves 2.9999999999999996 where the sheet shows 3.
        return f"{value:.15g}"
    return (
        unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", value)) if isinstance(value, str) else str(value)
    )


def _grids(data: bytes, progress: grid.Progress) -> list[grid.Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    failed = _inspect(data, progress)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: dict[str, list[list[Any]]] = {
        sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        for sheet in sorted(book.sheets_metadata, key=lambda one: one.visible != SheetVisibleEnum.Visible)
        if sheet.typ == SheetTypeEnum.WorkSheet
    }
    for name, row, column, text in _failed_cells(data) if failed else ():
        lines = sheets[name]
        lines += [[] for _row in range(row - len(lines))]
        lines[row - 1] += [""] * (column - len(lines[row - 1]))
        lines[row - 1][column - 1] = text
    return [
        grid.Grid(grid.filled_rows((map(_text, line) for line in lines), progress), name)
        for name, lines in sheets.items()
    ]


def read_workbook(data: bytes, progress: grid.Progress) -> list[grid.Grid]:
    try:
        return _grids(data, progress)
    except (UserError, grid.Cancelled):
        raise
    except BaseException as error:
        # The readers fail in many ways, and a panic in calamine is not even an Exception.
        if isinstance(error, KeyboardInterrupt | SystemExit):
            raise
        raise UserError(_("it is not an XLSX or ODS workbook, or it is damaged")) from None
