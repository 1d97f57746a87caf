"""A table's cells as text, whatever it came from, and the limits on its size."""

from collections.abc import Callable, Iterable

from msgspec import Struct, field

from vtt.engine.errors import UserError
from vtt.platform.i18n import _

MOST_MEGABYTES = 50
MOST_ROWS = 50_000
MOST_COLUMNS = 256
# How many rows of titles may stand above the header.
HEADER_DEPTH = 30

# Told how much is done, out of how much (zero if unknown). It may raise `Cancelled`.
Progress = Callable[[int, int], None]


class Cancelled(Exception):
    pass


def unwatched(_done: int, _total: int) -> None:
    pass


class Row(Struct, frozen=True):
    # As a spreadsheet would show it, empty rows included.
    number: int
    cells: list[str]
    # The columns of each cell that is merged sideways. Its text is in the first.
    spans: tuple[range, ...] = ()

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(Struct, frozen=True):
    rows: list[Row]
    sheet: str = ""
    # Set where the format itself names the columns.
    headers: list[str] | None = None
    # In delimited text, a cell beyond the header means that the others may have slipped.
    delimited: bool = False
    # Those that a workbook holds, by the number of the row that they lie on.
    pictures: dict[int, list[bytes]] = field(default_factory=dict)


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def too_large(megabytes: int = MOST_MEGABYTES) -> UserError:
    return UserError(_("it is larger than {limit} MB").format(limit=megabytes))


def too_many_rows() -> UserError:
    return UserError(_("it has more than {limit} rows").format(limit=f"{MOST_ROWS:,}"))


def too_many_columns() -> UserError:
    return UserError(_("it has more than {limit} columns").format(limit=MOST_COLUMNS))


def filled_rows(lines: Iterable[Iterable[str]], progress: Progress = unwatched) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, start=1):
        cells = [cell.strip().strip("\u200b\ufeff") for cell in line]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(cells) > MOST_COLUMNS:
            raise too_many_columns()
        if len(rows) > MOST_ROWS + HEADER_DEPTH:
            raise too_many_rows()
        if number % 500 == 0:
            progress(0, 0)
    return rows
