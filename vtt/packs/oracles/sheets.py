"""Finding the tables in rows of cells: under a header, side by side, or one below the other."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from vtt.packs.oracles.columns import Cells, read_columns
from vtt.packs.oracles.drafts import Draft, named, tidy
from vtt.packs.oracles.headers import heads_a_list, role_of, role_of_numbers
from vtt.packs.oracles.lines import Line, read_lines
from vtt.packs.oracles.rolls import dice_in, numbers_in, roll_in
from vtt.packs.spreadsheets.grid import HEADER_DEPTH, Grid, Row
from vtt.platform.i18n import _, fold

_TOTALS = ("total", "totale")


def _row_place(number: int) -> str:
    return _("row {number}").format(number=number)


def is_square(headers: Sequence[str]) -> bool:
    """Whether the columns are headed by the results of a second die."""
    rolls = [numbers_in(roll_in(header)) for header in headers[1:]]
    if len(rolls) < 2 or not all(rolls) or roll_in(headers[0]):
        return False
    return rolls[0][0] == 1 and all(before[-1] + 1 == after[0] for before, after in pairwise(rolls))


def _unfolded(cells: Cells) -> Cells:
    """A square as a row for each of its cells."""
    rows = [
        Row(row.number, [row.cell(0), header, row.cell(at)])
        for row in cells.rows
        for at, header in enumerate(cells.headers)
        if at
    ]
    return replace(cells, headers=["roll", "roll", ""], rows=rows)


def _starts_a_half(cells: Cells, at: int, earlier: Sequence[int]) -> bool:
    header, rolls = cells.headers[at], cells.rolls(at)
    if header and role_of(header) not in ("roll", "index") and header != cells.headers[earlier[0]]:
        return False
    before = [numbers for one in earlier for numbers in cells.rolls(one)]
    # After 36 on a d66 comes 41.
    goes_on = any(rolls[0][0] - numbers[-1] in (1, 5) for numbers in before) and rolls[0] not in before
    counts_up = all(one[0] < other[0] or not other[0] for one, other in pairwise(rolls))
    return role_of(header) == "roll" or (counts_up and (goes_on or rolls == cells.rolls(earlier[0])))


def _side_by_side(cells: Cells) -> list[list[int]]:
    """The columns of each part: the headers repeat, or more numbers start."""
    filled = [at for at in range(len(cells.headers)) if cells.column(at)]
    names = [fold(cells.headers[at]) for at in filled]
    for size in range(1, len(filled) // 2 + 1):
        if names[0] and names == names[:size] * (len(names) // size):
            return [filled[at : at + size] for at in range(0, len(filled), size)]
    numeric = [at for at in filled if cells.rolls(at)]
    if not numeric or numeric[0] != filled[0]:
        return [filled]
    starts = filled[:1]
    for before, at, after in zip(filled, filled[1:], filled[2:], strict=False):
        if (
            at in numeric
            and before not in numeric
            and after not in numeric
            and _starts_a_half(cells, at, starts)
        ):
            starts.append(at)
    return [[at for at in filled if start <= at < end] for start, end in pairwise([*starts, filled[-1] + 1])]


def read_cells(cells: Cells) -> list[Draft]:
    """Parts side by side are one table if their numbers go on, and several if they start again."""
    width = max((len(row.cells) for row in cells.rows), default=0)
    cells = replace(cells, headers=cells.headers + [""] * (width - len(cells.headers)))
    if is_square(cells.headers) and cells.rolls(0):
        note = _("One die chooses the row, and another the column.")
        return [draft.noting(note) for draft in read_columns(_unfolded(cells))]
    tables: list[Cells] = []
    for columns in _side_by_side(cells):
        rows = [Row(row.number, [row.cell(at) for at in columns]) for row in cells.rows]
        rows = [row for row in rows if any(cell.strip("-–—") for cell in row.cells)]
        part = replace(cells, headers=[cells.headers[at] for at in columns], rows=rows)
        if tables and not _starts_again(tables[-1], part):
            headers = tables[-1].headers + part.headers[len(tables[-1].headers) :]
            tables[-1] = replace(tables[-1], headers=headers, rows=tables[-1].rows + rows)
        else:
            tables.append(part)
    return [draft for table in tables for draft in read_columns(table)]


def _starts_again(first: Cells, second: Cells) -> bool:
    for at, header in enumerate(second.headers):
        if role_of(header) != "weight" and (rolls := second.rolls(at)) and (before := first.rolls(at)):
            return rolls[0][0] == before[0][0] or dice_in(header) not in ("", dice_in(first.headers[at]))
    return False


def _known(row: Row) -> int:
    """“A” and “to” name a column only beside “da” and “from”."""
    roles = list(filter(None, map(role_of, row.cells)))
    return len(roles) - ("roll" not in roles) * roles.count("high")


def _header_position(rows: Sequence[Row]) -> int | None:
    top = rows[:HEADER_DEPTH]
    counted = [at for at, row in enumerate(top) if any(map(roll_in, row.cells))]
    if counted and is_square(top[counted[0]].cells):
        return counted[0]
    numbered = len(counted) * 2 >= len(top) - min(counted, default=0) and bool(counted)
    known = [_known(row) for row in top[: counted[0] if numbered else 5]]
    if any(known):
        return max(range(len(known)), key=lambda at: (known[at], numbered * at))
    if numbered:
        return counted[0] - 1 if counted[0] and len(top[counted[0] - 1].cells) > 1 else None
    widest = max(len(row.cells) for row in rows)
    pairs = enumerate(pairwise(top[:5]))
    full = (at for at, (one, other) in pairs if len(one.cells) == len(other.cells) == widest > 1)
    return next((at for at in full if all(len(row.cells) == 1 for row in top[:at])), None)


def _words(row: Row) -> list[str]:
    return list(filter(None, row.cells))


def _stacked(rows: Sequence[Row]) -> Iterator[tuple[list[Row], list[str], list[Row]]]:
    """The rows above each table's header, the header, and the rows below."""
    position = _header_position(rows)
    if position is None:
        start = next((at for at, row in enumerate(rows) if any(map(roll_in, row.cells))), 0)
        titles = all(len(_words(row)) == 1 and row.cells[0] for row in rows[:start])
        above, headers, rest = list(rows[: start * titles]), list[str](), rows[start * titles :]
    else:
        above, headers, rest = list(rows[:position]), rows[position].cells, rows[position + 1 :]
    body = list[Row]()
    for row, following in pairwise([*rest, Row(0, [])]):
        heads = (
            len(_words(row)) > 1 and role_of(_words(row)[0]) == "roll" and not any(map(roll_in, row.cells))
        )
        if not (heads or row.cells == headers):
            body.append(row)
        # Tables joined end to end repeat their header.
        elif body and (row.cells != headers or _first_number(following) == _first_number(body[0]) != []):
            title = [body.pop()] if len(_words(body[-1])) == 1 and not _first_number(body[-1]) else []
            yield above, headers, body
            above, headers, body = title, row.cells, []
    yield above, headers, body


def _is_total(row: Row, headers: Sequence[str]) -> bool:
    """Among weights the word may stand in any column. Elsewhere, `6 | Total` is an entry."""
    words = [fold(word).rstrip(":") for word in _words(row)]
    weighted = "weight" in map(role_of_numbers, headers)
    return len(words) > 1 and any(word in _TOTALS for word in (words if weighted else words[:1]))


def _first_number(row: Row) -> list[int]:
    return numbers_in(roll_in(next(iter(_words(row)), "")))[:1]


def _plain_list(rows: Sequence[Row], name: str) -> list[Draft]:
    """Its commas were never meant to part columns."""
    lines = [Line(row.number, ", ".join(_words(row)), after_blank=True) for row in rows]
    drafts = read_lines(lines, name)
    if drafts and drafts[0].table.entries[0].text == lines[0].text and not heads_a_list(lines[0].text, name):
        note = _("“{text}” is taken as an entry. If it is a header, end it with a colon.")
        drafts[0] = drafts[0].noting(note.format(text=lines[0].text))
    return drafts


def read_sheet(grid: Grid, name: str) -> list[Draft]:
    rows = [Row(row.number, list(map(tidy, row.cells))) for row in grid.rows]
    tables, drafts = list(_stacked(rows)) if (rows := list(filter(_words, rows))) else [], list[Draft]()
    for above, headers, body in tables:
        notes, titles = list[str](), [" ".join(_words(row)) for row in above]
        while body and _is_total(body[-1], headers):
            notes.append(
                _("Row {row} is taken for a total, and is not imported.").format(row=body.pop().number)
            )
        cells = Cells(headers, body, _row_place, dice_in(" ".join(titles[:1])), dice_in(" ".join(titles)))
        if not headers and not any(map(cells.rolls, range(max(len(row.cells) for row in rows)))):
            return named(_plain_list(rows, name), name)
        title = titles.pop(0) if titles and (tables[1:] or not name) else ""
        found = [draft.changed(description=" ".join(titles)).noting(*notes) for draft in read_cells(cells)]
        drafts += named(found, title) if title else found
    return named(drafts, name)
