"""What each column of a table holds, and the random tables that they make."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import BadField
from vtt.features.oracle.model import Prompt
from vtt.packs.oracles.drafts import Draft, drafted
from vtt.packs.oracles.headers import role_of, role_of_numbers
from vtt.packs.oracles.rolls import dice_in, numbers_in, roll_in, weight_in, weighted
from vtt.packs.spreadsheets.grid import Row
from vtt.platform.i18n import LANGUAGES, Text, _

_NOTHING = ("", "-", "–", "—", "--")


class Cells(Struct, frozen=True):
    # One for each column; empty where it has none.
    headers: list[str]
    rows: list[Row]
    # Words a row's number.
    place: Callable[[int], str]
    # The dice in the title, and those in the prose around.
    dice: str = ""
    mentioned: str = ""

    def column(self, at: int) -> list[str]:
        return [row.cell(at) for row in self.rows if row.cell(at) not in _NOTHING]

    def rolls(self, at: int) -> list[list[int]]:
        """The numbers in each cell, if most cells are rolls."""
        cells = self.column(at)
        found = [numbers_in(roll) for roll in map(roll_in, cells) if roll]
        return found if len(found) * 2 > len(cells) else []


def _roles(cells: Cells) -> list[str]:
    """A column that is not named, or is named strangely, is known by what it holds."""
    every = range(len(cells.headers))
    rolls = [cells.rolls(at) for at in every]
    figures = [any(roll_in(one) or weight_in(one) for one in cells.column(at)) for at in every]
    roles = [
        (role_of_numbers if figures[at] else role_of)(header) if cells.column(at) else "empty"
        for at, header in enumerate(cells.headers)
    ]
    for at in every:
        if (
            roles[at] == "weight"
            and rolls[at]
            and any(re.search("[0-9] ?[-–]", one) for one in cells.column(at))
        ):
            roles[at] = "roll"
        elif roles[at] == "index" and rolls[at] and "weight" in roles:
            roles[at] = "empty"
    likeliest = (
        *(at for at in every if roles[at] == "roll" and rolls[at]),
        *(
            at
            for at in every
            if roles[at] not in ("weight", "empty", "high") and rolls[at] and "weight" not in roles
        ),
        *(at for at in every if roles[at] == "roll"),
    )
    worded = any(not rolls[at] and roles[at] != "empty" for at in every)
    # A row of figures under names such as STR and DEX is no table of results.
    roll = next((at for at in likeliest if worded or roles[at] or not cells.headers[at]), None)
    first = rolls[roll] if roll is not None else []
    for at, (header, role) in enumerate(zip(cells.headers, roles, strict=True)):
        beside = bool(first and rolls[at] and worded) and at - 1 == roll
        if at == roll:
            roles[at] = "roll"
        elif first and rolls[at] and role == "high":
            pass
        elif beside and not header and _are_ends(first, rolls[at]):
            roles[at] = "high"
        elif beside and (role == "roll" or not header):
            roles[at] = "second"
        elif first and worded and _is_other_roll(cells, roll or 0, at):
            roles[at] = "roll"
        elif role in ("", "roll", "index", "high"):
            amounts = worded and all(re.match(r"[-+$€]?[0-9]|d[0-9]", one) for one in cells.column(at))
            short = all(len(one.split()) <= 2 for one in cells.column(at))
            roles[at] = (
                "detail" if not header else "amount" if (amounts and short) or header[-1] == "?" else "own"
            )
    return roles


def _are_ends(lows: list[list[int]], highs: list[list[int]]) -> bool:
    return all(len(one) == 1 for one in lows + highs) and len({one[0] for one in lows}) == len(lows) >= len(
        highs
    )


def _is_other_roll(cells: Cells, first: int, at: int) -> bool:
    """As in `Day | Night | Encounter`, where each has ranges of its own."""
    own = all(cells.headers[one] and not role_of(cells.headers[one]) for one in (first, at))
    return own and bool(rolls := cells.rolls(at)) and rolls[0][0] == cells.rolls(first)[0][0]


def _may_be_weights(cells: Cells, at: int) -> bool:
    """Under a strange name, only ranges, or a first column that counts up, are surely rolls."""
    header, rolls = cells.headers[at], cells.rolls(at)
    if not header or role_of_numbers(header) or dice_in(header) or any(len(one) > 1 for one in rolls):
        return False
    return bool(at) or rolls != sorted(rolls)


class _Reader:
    def __init__(self, cells: Cells, roles: Sequence[str], roll: int | None, columns: Sequence[int]) -> None:
        self._cells, self._roles, self._roll, self._columns = cells, roles, roll, columns
        self._faults, self._notes = list[str](), list[str]()

    def _text(self, row: Row) -> Text:
        def part(at: int) -> str:
            amount = self._roles[at] == "amount" and len(self._columns) > 1
            header = self._cells.headers[at]
            return f"{header}{':' * (header[-1] != '?')} {row.cell(at)}" if amount else row.cell(at)

        def joined(language: str) -> str:
            return " — ".join(part(at) for at in filled if self._roles[at] in (language, *_UNSPOKEN))

        filled = [at for at in self._columns if row.cell(at)]
        filled = [at for at in filled if row.cell(at) not in _NOTHING] or filled[:1]
        spoken = [self._roles[at] for at in filled if self._roles[at] in LANGUAGES]
        return {code: joined(code) for code in spoken} if spoken else joined("")

    def _cell(self, row: Row, role: str) -> str:
        return row.cell(self._roles.index(role)) if role in self._roles else ""

    def _number(self, row: Row, cell: str) -> str:
        if not (roll := roll_in(cell)):
            message = _("“{roll}” in {place} is not a number or a range such as 1-5")
            if re.search(r"[0-9][-/. ](?:[^\W\d]{3}\b|[0-9]+[-/.][0-9])|^[^\W\d]{3}-[0-9]", cell):
                message += ". " + _("If the spreadsheet made it a date, format the column as text")
            message = message if cell else _("{place} has no number")
            self._faults.append(message.format(roll=cell, place=self._cells.place(row.number)))
        return roll

    def _numbered(self, rows: Sequence[Row], at: int) -> Iterator[Prompt]:
        above = ""
        for row in rows:
            text, cell, place = self._text(row), row.cell(at), self._cells.place(row.number)
            if not text:
                if cell and len(self._columns) == sum(role in _WORDS for role in self._roles):
                    self._faults.append(_("{place} has a number and no text").format(place=place))
            elif cell in _NOTHING and self._roles.count("roll") > 1:
                continue
            elif cell and cell in _NOTHING:
                self._notes.append(_("It cannot be rolled, so {place} is left out.").format(place=place))
            elif "second" in self._roles:
                # The first die is often written only where it changes.
                above = cell or above
                roll = f"{self._number(row, above)};{self._number(row, self._cell(row, 'second'))}"
                yield Prompt(roll=roll, text=text)
            else:
                roll, high = self._number(row, cell), self._cell(row, "high")
                high = high and self._number(row, high)
                yield Prompt(
                    roll=self._number(row, f"{roll}-{high}") if high not in ("", roll) else roll, text=text
                )

    def _weighted(self, rows: Sequence[Row]) -> Draft:
        entries, weights = list[Prompt](), list[Fraction]()
        # Among shares of a whole, a missing one cannot be taken for 1.
        counts = all(map(str.isdecimal, self._cells.column(self._roles.index("weight"))))
        for row in filter(self._text, rows):
            cell, place = self._cell(row, "weight"), self._cells.place(row.number)
            if (weight := weight_in(cell or "1" * counts)) is None:
                message = _("the weight “{weight}” in {place} is not a plain number")
                self._faults.append(message.format(weight=cell, place=place))
            elif not weight:
                self._notes.append(_("It cannot be rolled, so {place} is left out.").format(place=place))
                continue
            elif not cell:
                self._notes.append(_("With no weight, {place} counts as 1.").format(place=place))
            entries.append(Prompt(text=self._text(row)))
            weights.append(weight or Fraction(1))
        if all("%" in self._cell(row, "weight") for row in rows) and not 99 <= float(sum(weights)) <= 101:
            self._faults.append(_("its chances add up to {total}%").format(total=f"{float(sum(weights)):g}"))
        try:
            dice, rolls = weighted(weights)
        except BadField as bad:
            return replace(drafted(entries), fault=bad.problem)
        return drafted([replace(entry, roll=roll) for entry, roll in zip(entries, rolls, strict=True)], dice)

    def draft(self, rows: Sequence[Row]) -> Draft:
        cells, at = self._cells, self._roll
        if at is not None:
            dice = dice_in(cells.headers[at]) or cells.dice
            if "second" in self._roles:
                second = dice_in(cells.headers[self._roles.index("second")])
                dice = f"{dice_in(cells.headers[at])};{second}" if second else ""
            if "weight" in self._roles:
                note = _("The numbers give the chances, so the column “{column}” is left out.")
                self._notes.append(note.format(column=cells.headers[self._roles.index("weight")]))
            if _may_be_weights(cells, at):
                fault = _("the column “{column}” may hold rolls or weights; call it Roll or Weight")
                self._faults.append(fault.format(column=cells.headers[at]))
            entries = list(self._numbered(rows, at))
            draft = drafted(
                [replace(one, roll="") for one in entries] if self._faults else entries, dice, cells.mentioned
            )
            draft = replace(draft, notes=()) if self._faults else draft
        elif "weight" in self._roles:
            draft = self._weighted(rows)
        else:
            entries = [Prompt(text=text) for text in map(self._text, rows) if text]
            draft = drafted(entries, dice_in(" ".join(cells.headers)) or cells.dice, cells.mentioned)
        fault = next(iter(self._faults), draft.fault)
        return replace(
            draft.noting(*self._notes), fault=fault, place="" if self._faults else cells.place(rows[0].number)
        )


_UNSPOKEN = ("own", "text", "detail", "amount")
_WORDS = (*_UNSPOKEN, *LANGUAGES)


def read_columns(cells: Cells) -> Iterator[Draft]:
    """Only a table that a column names gets a name."""
    roles, headers = _roles(cells), cells.headers
    if not any(role in _WORDS for role in roles):
        roles = ["own" if role == "table" else role for role in roles]
    words = [at for at, role in enumerate(roles) if role in _WORDS]
    words.sort(key=lambda at: roles[at] in ("detail", "amount") and bool(headers[at]))
    apart = len(words) > 1 and all(roles[at] == "own" for at in words)
    rolls: list[int | None] = [at for at, role in enumerate(roles) if role == "roll"]
    groups: dict[str, list[Row]] = {}
    title = ""
    for row in cells.rows:
        # The table's name is often written only in its first row.
        title = row.cell(roles.index("table")) or title if "table" in roles else ""
        groups.setdefault(title, []).append(row)
    if "table" in roles and rolls and _counts_on(cells, rolls[0] or 0):
        groups, words, apart = {"": cells.rows}, [*words, roles.index("table")], False
        roles[words[-1]] = "detail"
    for title, rows in groups.items():
        for roll in rolls or [None]:
            for columns in [[at] for at in words] if apart else [words]:
                draft = _Reader(cells, roles, roll, columns).draft(rows)
                own = (
                    [roll] if roll is not None and rolls[1:] else [at for at in columns if roles[at] == "own"]
                )
                label = headers[own[0]] if own else ""
                if apart:
                    draft = draft.noting(_("Each column is a table of its own."))
                if draft.table.entries or (draft.fault and words):
                    name = f"{title}: {label}" if title and (apart or rolls[1:]) else title
                    yield replace(draft.changed(name=name), label=label)


def _counts_on(cells: Cells, at: int) -> bool:
    """Then a column of categories describes the entries of one table."""
    starts = [numbers[0] for numbers in cells.rolls(at)]
    return len(set(starts)) == len(starts) > 1 and starts == sorted(starts)
