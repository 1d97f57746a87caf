"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from vtt.engine.errors import UserError
from vtt.packs.spreadsheets.grid import HEADER_DEPTH, MOST_MEGABYTES, Grid, Progress, filled_rows
from vtt.packs.spreadsheets.vocabulary import recognised
from vtt.platform.i18n import _

_DELIMITERS = "\t;,|"
_FORMULA = re.compile(r"'*[=+\-@]")

csv.field_size_limit(MOST_MEGABYTES * 1024**2)


def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    return f"'{text}" if _FORMULA.match(text.lstrip()) else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _lines(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    read = 0
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict):
            read += 1
            yield [_unguarded(cell) for cell in cells]
    except csv.Error:
        reason = _("it has a stray quotation mark in row {row}; remove it, or enclose the whole cell")
        raise UserError(reason.format(row=read + 1)) from None


def _fitness(text: str, delimiter: str) -> tuple[int, int, int]:
    rows = list(islice(filter(any, _lines(text, delimiter, strict=False)), HEADER_DEPTH))
    if not rows:
        return 0, 0, 0
    header = max(rows, key=recognised)
    if known := recognised(header):
        return known, len(header), 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    return 0, count * (width > 1) - sum('"' in cell for row in rows for cell in row), width


def read_delimited(text: str, progress: Progress) -> Grid:
    if declared := re.match(r'"?sep=([^\n "])"?[,;\t ]*\n', text, re.IGNORECASE):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        start = text[:16_000]
        delimiter = max(_DELIMITERS, key=lambda one: _fitness(start, one))
    return Grid(filled_rows(_lines(text, delimiter, strict=True), progress), delimited=True)
