"""CSV, TSV and pasted cells."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from vtt.packs.spreadsheets.grid import HEADER_DEPTH, Grid, Progress, filled_rows, too_many_columns
from vtt.packs.spreadsheets.vocabulary import recognised
from vtt.platform.i18n import _

_DELIMITERS = "\t;,|"
_FORMULA = re.compile(r"'*[=+\-@]")
# The widest sheet that a spreadsheet can save.
_MOST_CELLS = 16_384


def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    return f"'{text}" if _FORMULA.match(text.lstrip()) else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _lines(text: str, delimiter: str, unclosed: list[int]) -> Iterator[list[str]]:
    """Not the csv module, in which one stray quote swallows the rows after it, or is silently dropped."""
    sign = re.escape(delimiter)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{sign}\n]*+))({sign}|\n|\Z)')
    position = number = 0
    while position < len(text):
        number += 1
        cells: list[str] = []
        while found := cell.match(text, position):
            quoted, bare, ending = found.groups()
            cells.append(_unguarded(bare if quoted is None else quoted.replace('""', '"')))
            if bare and bare[0] == '"' and bare.count('"') % 2:
                unclosed.append(number)
            position = found.end()
            if ending != delimiter:
                break
            if len(cells) > _MOST_CELLS:
                raise too_many_columns()
        yield cells


def _fitness(text: str, delimiter: str) -> tuple[int, int, int]:
    rows = list(islice(filter(any, _lines(text, delimiter, [])), HEADER_DEPTH))
    if not rows:
        return 0, 0, 0
    header = max(rows, key=recognised)
    if known := recognised(header):
        return known, len(header), 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    return 0, count * (width > 1) - sum('"' in cell for row in rows for cell in row), width


def read_delimited(text: str, progress: Progress) -> Grid:
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        start = text[:16_000]
        delimiter = max(_DELIMITERS, key=lambda one: _fitness(start, one))
    unclosed: list[int] = []
    rows = filled_rows(_lines(text.rstrip("\n"), delimiter, unclosed), progress)
    note = _("Row {row} opens a quotation mark and does not close it; the mark is kept as text.")
    return Grid(rows, delimited=True, notes=tuple(note.format(row=number) for number in unclosed[:10]))
