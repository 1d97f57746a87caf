"""What a sheet holds besides its values, and how large it is, learnt without loading it."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from xml.parsers import expat

from vtt.engine.errors import UserError
from vtt.packs.spreadsheets import grid
from vtt.platform.i18n import _

# Over all sheets, with the empty ones before the farthest: calamine holds them all.
MOST_CELLS = 3_000_000
# Stands for a formula that was saved without its result.
NO_RESULT = "#FORMULA!"

# A row and a column, from 0.
Place = tuple[int, int]


def events(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, dict[str, str]]]:
    """`c` with its attributes, `/c`, and an empty tag with a `text`. Names lose their prefixes."""
    found: list[tuple[str, dict[str, str]]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        found.append((tag.rpartition(":")[2], {k.rpartition(":")[2]: v for k, v in attributes.items()}))

    parser = expat.ParserCreate()
    parser.buffer_text, parser.StartElementHandler = True, start
    parser.EndElementHandler = lambda tag: found.append(("/" + tag.rpartition(":")[2], {}))
    parser.CharacterDataHandler = lambda text: found.append(("", {"text": text}))
    with archive.open(part) as xml:
        while chunk := xml.read(1 << 16):
            parser.Parse(chunk)
            yield from found
            found.clear()
    parser.Parse(b"", True)
    yield from found


def place_of(address: str) -> Place:
    letters, number = re.split(r"(?<=[A-Z])(?=\d)", address.replace("$", "").upper())
    return int(number) - 1, sum((ord(one) - 64) * 26**at for at, one in enumerate(reversed(letters))) - 1


class Budget:
    """What is left to a workbook. A text counts in every cell that repeats it."""

    def __init__(self) -> None:
        self.cells, self.letters = MOST_CELLS, grid.MOST_MEGABYTES * 1024**2


class Layout:
    def __init__(self, name: str, budget: Budget) -> None:
        self.name, self._budget = name, budget
        self._rows = self._columns = 0
        # The first and the last cell of each.
        self.merged: list[tuple[Place, Place]] = []
        # Calamine shows these as empty, and they would pass for stats that were left out.
        self.failed: dict[Place, str] = {}
        # By row, the names of the archive's parts.
        self.pictures = defaultdict[int, list[str]](list)
        # In points.
        self.heights: dict[int, float] = {}
        self.usual_height = 15.0

    def hold(self, place: Place, letters: int) -> None:
        """Counts a cell that has a value."""
        budget, (row, column) = self._budget, place
        budget.letters -= letters
        if budget.letters < 0:
            raise UserError(_("it holds more than {limit} MB of text").format(limit=grid.MOST_MEGABYTES))
        if row < self._rows and column < self._columns:
            return
        budget.cells += self._rows * self._columns
        self._rows, self._columns = max(self._rows, row + 1), max(self._columns, column + 1)
        budget.cells -= self._rows * self._columns
        if budget.cells < 0 or row >= 2 * grid.MOST_ROWS or column >= grid.MOST_COLUMNS:
            reason = _(
                "the cell {cell} of the sheet “{sheet}” makes too many rows or columns; "
                "delete it if it is a stray one, or split the table"
            )
            raise UserError(reason.format(cell=f"{grid.letters(column)}{row + 1}", sheet=self.name))

    def height(self, row: int) -> float:
        return self.heights.get(row, self.usual_height)

    def float_picture(self, part: str, row: int, below: float, tall: float) -> None:
        """It starts `below` the top of a row. One that only pokes into a row belongs to the next."""
        while below >= self.height(row) and row < 2 * grid.MOST_ROWS:
            below, row = below - self.height(row), row + 1
        inside = self.height(row) - below
        self.pictures[row + (inside < below and inside < tall / 2)].append(part)
