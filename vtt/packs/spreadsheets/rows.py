"""One row's cells as the fields of a card."""

from collections.abc import Sequence
from typing import Any

from msgspec import inspect

from vtt.games import GAMES
from vtt.packs.spreadsheets import cells
from vtt.packs.spreadsheets.cells import BadCell
from vtt.packs.spreadsheets.grid import Row
from vtt.packs.spreadsheets.json_lists import listed, prose, sole_number
from vtt.packs.spreadsheets.lists import Find, read_list
from vtt.packs.spreadsheets.report import CellProblem
from vtt.packs.spreadsheets.sources import Table
from vtt.packs.spreadsheets.vocabulary import KIND, kind_label, kind_named
from vtt.platform.i18n import LANGUAGES, _

# `2 (-1)` in the first of these fills the second too.
_MODIFIERS = {"horror_cards": "horror_modifier", "attack_cards": "attack_bonus"}


class Reading:
    def __init__(self, row: Row, kind: str) -> None:
        self.row, self.kind = row, kind
        # Only of the cells that say something.
        self.values: dict[str, Any] = {}
        self.problems: list[CellProblem] = []
        self.remarks: list[str] = []


class RowReader:
    def __init__(self, table: Table, mapping: Sequence[str], system: str, kind: str, find: Find) -> None:
        self._headers, self._kind, self._find = table.headers, kind, find
        self._types, self._implied = GAMES[system].card_types, GAMES[system].implied
        self.columns = {target: column for column, target in enumerate(mapping) if target}
        # The fields for which the table speaks, if only with an empty cell.
        self.covered = {target.partition(".")[0] for target in self.columns}
        for field in _MODIFIERS.keys() & self.columns.keys():
            if any(cells.pair_in(row.cell(self.columns[field])) for row in table.rows):
                self.covered.add(_MODIFIERS[field])

    def problem(self, row: Row, field: str, reason: str) -> CellProblem:
        columns = [column for target, column in self.columns.items() if target.partition(".")[0] == field]
        if not columns:
            return CellProblem(row.number, field, "", reason)
        column = next(filter(row.cell, columns), columns[0])
        return CellProblem(row.number, self._headers[column], row.cell(column), reason)

    def read(self, row: Row) -> Reading:
        named = row.cell(self.columns[KIND]) if KIND in self.columns else ""
        reading = Reading(row, kind_named(named) if named else self._kind)
        if extra := next(filter(None, row.cells[len(self._headers) :]), ""):
            reason = _(
                "the row has more cells than the header; put quotes around text that holds a separator"
            )
            reading.problems.append(CellProblem(row.number, str(len(self._headers) + 1), extra, reason))
        elif reading.kind not in self._types:
            reason = _("it must be one of: {choices}").format(choices=", ".join(self._types))
            reading.problems.append(self.problem(row, KIND, reason))
        else:
            if KIND in self.columns and not named:
                reading.remarks.append(_("no kind, so {kind} is used").format(kind=kind_label(self._kind)))
            self._read_cells(reading)
        return reading

    def _read_cells(self, reading: Reading) -> None:
        row = reading.row
        # A text's translations come before its plain column, which fills the languages that they lack.
        for target in sorted(self.columns, key=lambda one: "." not in one):
            header, cell = self._headers[self.columns[target]], row.cell(self.columns[target])
            try:
                if cell and target != KIND:
                    self._take(reading, target, header, cell)
            except BadCell as bad:
                reading.problems.append(CellProblem(row.number, header, cell, str(bad)))
        if "name" not in reading.values and not reading.problems:
            reading.problems.append(self.problem(row, "name", _("it is empty")))

    def _take(self, reading: Reading, target: str, header: str, cell: str) -> None:
        name, _dot, language = target.partition(".")
        fields, values = cells.fields_of(self._types[reading.kind]), reading.values
        if name not in fields or (language and not cells.is_text(fields[name].type)):
            remark = _("“{column}” is not imported, because this kind of card has no such field")
            reading.remarks.append(remark.format(column=header))
            return
        kind = fields[name].type
        if cells.is_blank(cell, kind):
            return
        cells.check_computed(cell)
        if cells.is_text(kind) and (traits := listed(cell)):
            cell = prose(traits)
            reading.remarks.append(_("only the names and texts of “{column}” are used").format(column=header))
        if language:
            values.setdefault(name, {})[language] = cell
        elif isinstance(values.get(name), dict):
            if len(values[name]) == len(LANGUAGES) and cell not in values[name].values():
                raise BadCell(_("the row also has this text in each language; empty one or the other"))
            values[name] = dict.fromkeys(LANGUAGES, cell) | values[name]
        elif isinstance(kind, inspect.VarTupleType):
            values[name] = read_list(cell, kind.item_type, self._find, self._implied)
        elif name in _MODIFIERS and (pair := cells.pair_in(cell)):
            for field, text in zip((name, _MODIFIERS[name]), pair, strict=True):
                _agree(values, field, cells.scalar(text, fields[field].type))
        elif isinstance(kind, inspect.IntType) and (bare := cells.without_remark(sole_number(cell))) != cell:
            _agree(values, name, cells.number(bare, kind))
            reading.remarks.append(_("only the first number of “{column}” is used").format(column=header))
        else:
            _agree(values, name, " ".join(cell.split()) if name == "name" else cells.scalar(cell, kind))


def _agree(values: dict[str, Any], field: str, value: object) -> None:
    if values.setdefault(field, value) != value:
        raise BadCell(_("another cell of the row gives a different modifier"))
