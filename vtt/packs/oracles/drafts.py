"""A table as it was read, which may yet have gaps."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import BadField
from vtt.features.oracle import ranges
from vtt.features.oracle.model import OracleTable, Prompt
from vtt.packs.oracles.rolls import numbers_in, on_one_die, stretches
from vtt.platform.i18n import _, fold, joined, localise


class Draft(Struct, frozen=True):
    table: OracleTable
    # What was joined or left out.
    notes: tuple[str, ...] = ()
    # What is wrong beyond anything that the table can tell by itself.
    fault: str = ""
    # Where it starts, such as “line 12”, unless the fault names a place.
    place: str = ""
    # Its column's name, which tells it from others under the same title.
    label: str = ""
    # It may be no random table at all, so it is imported only when chosen.
    doubtful: bool = False

    def problem(self) -> str:
        try:
            self.table.check()
        except BadField as bad:
            return self.fault or bad.problem
        return self.fault

    def refusal(self) -> str:
        """The problem with the table's name and place, or nothing."""
        place = f" ({self.place})" if self.place else ""
        return (problem := self.problem()) and f"{localise(self.table.name) or '…'}: {problem}{place}"

    def changed(self, **fields: object) -> "Draft":
        return replace(self, table=replace(self.table, **fields))

    def noting(self, *notes: str) -> "Draft":
        return replace(self, notes=(*self.notes, *notes))


def tidy(text: str) -> str:
    return " ".join(re.sub(r"\x1b\[[0-9;]*m|[\x00-\x08\u200b\ufeff]", "", text).split())


def line_place(number: int) -> str:
    return _("line {number}").format(number=number)


def key_for(name: str) -> str:
    """The id, within its pack, of a table that brings none."""
    return f"oracle-{fold(name)}"


def drafted(entries: Sequence[Prompt], dice: str = "", mentioned: str = "") -> Draft:
    """Of entries with their rolls as typed. Dice that prose has `mentioned` count only if they fit."""
    rolls = [str(entry.roll) for entry in entries]
    table = OracleTable(name="", entries=tuple(entries))
    if not any(rolls):
        return _unnumbered(table, dice, mentioned)
    if not all(rolls):
        return Draft(table)
    try:
        if any(";" in roll for roll in rolls):
            dice, parts = on_one_die(rolls, dice)
        else:
            parts = list(map(stretches, rolls))
    except BadField as bad:
        return Draft(table, fault=bad.problem)
    if dice in ("1d66", "d6;d6") and numbers_in(rolls[0])[0] > 10:
        dice = "d66"
    parted = (replace(entry, roll=one) for entry, part in zip(entries, parts, strict=True) for one in part)
    draft = Draft(replace(table, dice=dice, entries=tuple(parted)))
    if mentioned and not dice and not draft.changed(dice=mentioned).problem():
        draft = draft.changed(dice=mentioned)
    return draft if draft.problem() else _in_order(draft)


def _unnumbered(table: OracleTable, dice: str, mentioned: str) -> Draft:
    """Eleven entries under “2d6” are its eleven results."""
    for one in filter(None, (dice, mentioned)):
        with suppress(BadField):
            if len(ranges.ways_of(one)) == len(table.entries):
                return Draft(replace(table, dice=one))
    note = _("Its {count} entries have no numbers and do not fit {dice}, so they are equally likely.")
    return Draft(table, (note.format(count=len(table.entries), dice=dice),) if dice else ())


def _in_order(draft: Draft) -> Draft:
    """With the open ranges closed."""
    both = sorted(
        zip(draft.table.layout()[1], draft.table.entries, strict=True), key=lambda one: one[0].start
    )
    return draft.changed(
        entries=tuple(
            entry
            if re.fullmatch(ranges.RANGE, str(entry.roll))
            else replace(entry, roll=ranges.range_words(span, "-"))
            for span, entry in both
        )
    )


def named(drafts: Sequence[Draft], title: str, otherwise: str = "") -> list[Draft]:
    """Those with no name take the title; and if they are several, their column's name too."""
    several = sum(not (draft.table.name or draft.doubtful) for draft in drafts) > 1

    def name(draft: Draft) -> str:
        if several or draft.doubtful:
            return joined(title, draft.label, by=": ") or otherwise
        return title or otherwise or draft.label

    return [draft if draft.table.name else draft.changed(name=name(draft)) for draft in drafts]
