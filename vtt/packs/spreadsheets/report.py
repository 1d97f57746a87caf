"""What an import would do, and everything about it that the user must be told."""

from collections import Counter, defaultdict

from msgspec import Struct

from vtt.engine.cards import Card
from vtt.packs.packs import Pack
from vtt.packs.reimporting import Import
from vtt.packs.spreadsheets.vocabulary import field_label
from vtt.platform.i18n import N_, _, ngettext, quoted

# Every choice that is some field's default.
DEFAULT_CHOICES: dict[object, str] = {
    "letter": N_("Letter"),
    "weakest": N_("Goes for the weakest"),
    "melee": N_("Melee attack"),
    "one": N_("One target"),
    "self": N_("The user"),
    "hero": N_("One hero"),
    "time": N_("Time"),
}


def _worded(value: object) -> object:
    return quoted(_(DEFAULT_CHOICES[value])) if isinstance(value, str) else value


class CellProblem(Struct, frozen=True):
    row: int
    column: str
    value: str
    reason: str

    def __str__(self) -> str:
        value = " ".join(self.value.split())
        return _("Row {row}, column “{column}”, value “{value}”: {reason}.").format(
            row=self.row, column=self.column, value=value[:60] + "…" * (len(value) > 60), reason=self.reason
        )


class Plan:
    # What the cards would do to those in the pack, once every row is read.
    outcome: Import

    def __init__(self, pack: Pack, total: int) -> None:
        self.pack, self.total = pack, total
        self.cards: list[Card] = []
        self.updated = 0
        # Each of these leaves its row out.
        self.bad_cells: list[CellProblem] = []
        # These cards are imported without the picture.
        self.bad_pictures: list[CellProblem] = []
        self.unmapped: list[str] = []
        self.notes: list[str] = []
        # How many cards took each default, by field and value.
        self.defaults = Counter[tuple[str, object]]()
        # The rows that each remark is about.
        self.remarks = defaultdict[str, list[int]](list)

    def count(self) -> str:
        return ngettext("{n} of {total} row", "{n} of {total} rows", self.total).format(
            n=len(self.cards), total=self.total
        )

    def changes(self, *, replacing: bool = False) -> str:
        spared = self.outcome.edited.keys() - self.outcome.rewritten(replacing=replacing).keys()
        return _("{new} new, {updated} updated").format(
            new=len(self.cards) - self.updated, updated=self.updated - len(spared)
        )

    def statements(self) -> list[str]:
        lines = list(self.notes)
        if self.unmapped:
            columns = ", ".join(map(quoted, self.unmapped))
            lines.append(_("Columns not imported: {columns}.").format(columns=columns))
        if self.defaults:
            defaults = ", ".join(self._default(*default, count) for default, count in self.defaults.items())
            lines.append(_("Defaults used: {defaults}.").format(defaults=defaults))
        for remark, rows in self.remarks.items():
            listed = ", ".join(map(str, rows[:8])) + f"… ({len(rows)})" * (len(rows) > 8)
            where = ngettext("Row {rows}: {remark}.", "Rows {rows}: {remark}.", len(rows))
            lines.append(where.format(rows=listed, remark=remark))
        return lines

    def _default(self, field: str, value: object, count: int) -> str:
        shown = (_("yes") if value else _("no")) if isinstance(value, bool) else _worded(value)
        cards = ngettext("{n} card", "{n} cards", count).format(n=count)
        return f"{field_label(field)} {shown}" + (f" ({cards})" if count < len(self.cards) else "")
