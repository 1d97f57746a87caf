"""Tables kept in a spreadsheet or a CSV file."""

import re
from collections.abc import Iterator, Sequence

from vtt.features.oracle.model import OracleTable, Prompt
from vtt.features.oracle.ranges import RANGE, one_die
from vtt.packs.oracles.drafts import Draft, dice_in, tidy
from vtt.packs.oracles.headers import role_of
from vtt.packs.oracles.lines import read_lines
from vtt.packs.spreadsheets.grid import HEADER_DEPTH, Row
from vtt.platform.i18n import LANGUAGES, Text, _

_TOTALS = ("total", "totale")


def _plain(cell: str) -> str:
    """Spreadsheets write 5 as 5.0, and guard 1-5 from becoming a date with an apostrophe or a formula."""
    guarded = re.fullmatch(r"""(?:'|=")([0-9][-–0-9]*)"?|([0-9]+)[.,]0+""", cell := tidy(cell))
    return guarded[1] or guarded[2] if guarded else cell


def _is_range(cell: str) -> bool:
    return bool(re.fullmatch(RANGE, cell))


def _header_position(rows: Sequence[Row]) -> int | None:
    top = rows[:HEADER_DEPTH]
    counted = [at for at, row in enumerate(top) if any(map(_is_range, row.cells))]
    numbered = len(counted) * 2 >= len(top)
    named = [sum(map(bool, map(role_of, row.cells))) for row in top[: counted[0] if numbered else 5]]
    if any(named):
        return max(range(len(named)), key=lambda at: (named[at], numbered * at))
    if numbered:
        return counted[0] - 1 if counted[0] and len(top[counted[0] - 1].cells) > 1 else None
    widest = max(len(row.cells) for row in rows)
    return 0 if len(rows) > 1 and len(rows[0].cells) == len(rows[1].cells) == widest > 1 else None


def _roles(headers: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """A column that is not named, or is named strangely, is known by what it holds."""
    roles: list[str] = []
    for column, header in enumerate(headers):
        cells, role = [row.cell(column) for row in rows if row.cell(column)], role_of(header)
        numeric = sum(map(_is_range, cells)) * 2 > len(cells)
        if not cells:
            role = "empty"
        elif role == "weight" or (role == "high" and numeric):
            pass
        elif numeric and "roll" not in roles:
            role = "roll"
        elif numeric and roles[-1] == "roll" and not header and all(map(str.isdecimal, cells)):
            role = "high"
        elif role == "high" or (role == "roll" and "roll" in roles):
            role = ""
        roles.append(role or ("own" if header else "detail"))
    return roles


def _text(row: Row, roles: Sequence[str], columns: Sequence[int]) -> Text:
    def joined(language: str) -> str:
        fitting = (at for at in columns if roles[at] not in LANGUAGES or roles[at] == language)
        return " — ".join(filter(None, map(row.cell, fitting)))

    spoken = [roles[at] for at in columns if roles[at] in LANGUAGES and row.cell(at)]
    return {code: joined(code) for code in spoken} if spoken else joined("")


def _draft(name: str, dice: str, rows: Sequence[Row], roles: Sequence[str], columns: Sequence[int]) -> Draft:
    entries, faults, used = [], [], 0
    for row in rows:
        cells = {role: row.cell(at) for at, role in enumerate(roles)}
        roll, text = cells.get("roll", ""), _text(row, roles, columns)
        if not text:
            continue
        if cells.get("high") not in (None, "", roll):
            roll += f"-{cells['high']}"
        if "roll" in cells and not _is_range(roll):
            message = _(
                "“{roll}” in row {row} is not a number or a range such as 1-5."
                " If the spreadsheet made it a date, format the column as text"
            )
            empty = _("row {row} has no number")
            faults.append((message if roll else empty).format(roll=roll, row=row.number))
        elif "weight" in cells and "roll" not in cells:
            if re.fullmatch(r"[1-9][0-9]{0,3}", weight := cells["weight"] or "1"):
                roll, used = f"{used + 1}-{used + int(weight)}", used + int(weight)
            else:
                faults.append(_("the weight in row {row} is not a whole number").format(row=row.number))
        entries.append(Prompt(roll=roll, text=text))
    dice = dice if "roll" in roles else one_die(used) if used else ""
    return Draft(OracleTable(name=name, dice=dice, entries=tuple(entries)), fault="".join(faults[:1]))


def _drafts(name: str, headers: list[str], rows: list[Row]) -> Iterator[Draft]:
    roles = _roles(headers, rows)
    dice = dice_in(headers[roles.index("roll")]) if "roll" in roles else ""
    own = [at for at, role in enumerate(roles) if role == "own"]
    shared = [at for at, role in enumerate(roles) if role in ("text", "detail", *LANGUAGES)]
    groups: dict[str, list[Row]] = {}
    title = name
    for row in rows:
        # The table's name is often written only in its first row.
        title = row.cell(roles.index("table")) or title if "table" in roles else name
        groups.setdefault(title, []).append(row)
    for title, group in groups.items():
        if len(own) > 1 and not shared:
            for at in own:
                yield _draft(f"{title}: {headers[at]}" if title else headers[at], dice, group, roles, [at])
        else:
            columns = sorted(own + shared, key=lambda at: (roles[at] == "detail" and bool(headers[at]), at))
            yield _draft(title, dice, group, roles, columns)


def read_sheet(found: Sequence[Row], name: str) -> list[Draft]:
    rows = [Row(row.number, [_plain(cell) for cell in row.cells]) for row in found]
    if not rows:
        return []
    position = _header_position(rows)
    headers, body = ([], rows) if position is None else (rows[position].cells, rows[position + 1 :])
    # Tables joined end to end repeat their header.
    body = [row for row in body if row.cells != headers]
    if body and body[-1].cells[0].lower() in _TOTALS and len(body[-1].cells) > 1:
        body.pop()
    width = max((len(row.cells) for row in body), default=0)
    headers = headers + [""] * (width - len(headers))
    if position is None and "roll" not in _roles(headers, body):
        # A plain list, whose commas were never meant to part columns.
        return read_lines("\n".join(", ".join(filter(None, row.cells)) for row in body), name)
    return [draft for draft in _drafts(name, headers, body) if draft.table.entries]
