"""Tables in plain text, whose words stay as typed: a line an entry, with or without numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from vtt.features.oracle.model import Prompt
from vtt.features.oracle.ranges import DICE
from vtt.packs.oracles.drafts import Draft, drafted, line_place, tidy
from vtt.packs.oracles.headers import heads_a_list, is_header
from vtt.packs.oracles.numbering import BULLET, halves, is_numbered, numbered, numbered_alike
from vtt.packs.oracles.rolls import dice_in, numbers_in, stretches
from vtt.platform.i18n import _, localise

_RULE = re.compile(r"[-=_*+|: ]{3,}|```\w*")
# A shorter line was not wrapped for want of room.
_LONG_LINE, _LONGEST_TITLE = 20, 80


class Line(NamedTuple):
    number: int
    text: str
    after_blank: bool = False


def read_entries(text: str) -> tuple[Prompt, ...]:
    """Every line is an entry: this is the editor's text, which has no titles."""
    lines = [line for line in map(tidy, text.split("\n")) if line]
    found = numbered_alike(lines) if is_numbered(lines) else [None] * len(lines)
    return tuple(
        Prompt(roll=roll, text=one.text if one else BULLET.sub("", line))
        for line, one in zip(lines, found, strict=True)
        for roll in (stretches(str(one.roll)) if one else [""])
    )


def write_entries(entries: Sequence[Prompt]) -> str:
    def line(entry: Prompt) -> str:
        text, roll = tidy(localise(entry.text)), str(entry.roll)
        if roll:
            return f"{roll}: {text}"
        # A dash keeps “3 wolves” from being read as entry 3.
        return f"- {text}" if numbered(text) or BULLET.match(text) else text

    return "\n".join(map(line, entries))


def _runs_on(before: str, text: str) -> bool:
    return text[:1].islower() and len(before) >= _LONG_LINE and before[-1] not in ".!?"


class _Table:
    """`above` are the lines before the first entry: a title, a description, the columns' names."""

    def __init__(self, above: Sequence[Line]) -> None:
        self.above, self.below = [line.text for line in above], list[str]()
        self.entries, self.notes, self.numbers = list[Prompt](), list[str](), list[int]()

    def add(self, line: Line, text: str, roll: str = "") -> None:
        self.numbers.append(line.number)
        self.entries.append(Prompt(roll=roll, text=text))

    def join(self, line: Line) -> None:
        note = _("Line {number}, “{line}”, goes on with the entry above.")
        self.notes.append(note.format(number=line.number, line=line.text))
        self.entries[-1] = replace(self.entries[-1], text=f"{self.entries[-1].text} {line.text}".strip())

    def take(self, loose: Sequence[Line], *, title_follows: bool = False) -> list[Line]:
        """Joins the lines that go on with the last entry, and returns the rest."""
        for at, line in enumerate(loose):
            # A page break repeats the header.
            if line.text in self.above and not title_follows:
                continue
            apart = line.after_blank or (title_follows and len(loose) - at <= 2)
            goes_on = line.text[0].islower() and not re.match(DICE, line.text)
            if apart and self.entries[-1].text and not goes_on:
                return list(loose[at:])
            self.join(line)
        return []

    def draft(self, dice: str, mentioned: str) -> Draft:
        words = [line for line in self.above if not is_header(line)]
        titled = words and len(words[0]) <= _LONGEST_TITLE and not words[0].endswith(".")
        title = words.pop(0).rstrip(": ") if titled else ""
        headers = [line for line in self.above if is_header(line) or re.match(rf"{DICE} ", line)]
        dice = next(filter(None, map(dice_in, [*headers, title])), dice)
        words = [line for line in words if line not in headers]
        entries, fault = halves(self.entries, dice)
        blank = [number for number, entry in zip(self.numbers, self.entries, strict=True) if not entry.text]
        if len(entries) > 1 and {entry.roll for entry in entries} == {"1"}:
            entries = [replace(entry, roll="") for entry in entries]
        draft = drafted(entries, dice, dice_in(" ".join(words)) or mentioned).noting(*self.notes)
        draft = replace(draft, place=line_place(self.numbers[0]), fault=fault or draft.fault)
        if blank:
            fault = _("{place} has a number and no text").format(place=line_place(blank[0]))
            draft = replace(draft, place="", fault=fault)
        return draft.changed(name=title, description=" ".join(words + self.below))


def _wrapped(lines: Sequence[Line]) -> list[Prompt | None]:
    """Each line's number and text, unless it only happens to start with one, as `20 feet of rope` does."""
    found = numbered_alike([line.text for line in lines])
    places = [at for at, one in enumerate(found) if one]
    last: Prompt | None = None
    for at, later in pairwise([*places, 0]):
        one, following = found[at], found[later] if later else None
        assert one
        number, coming = (
            numbers_in(str(one.roll))[0],
            numbers_in(str(following.roll))[0] if following else None,
        )
        bare = lines[at].text == f"{number} {one.text}"
        if last is None:
            # A title, such as “100 trinkets”.
            stray = bare and number > 2 and coming == 1
        else:
            due = numbers_in(str(last.roll))[-1] + 1
            out_of_turn = coming == due or (
                number != due and coming != number + 1 and str(last.text)[:1].isupper()
            )
            stray = (
                bare
                and out_of_turn
                and not lines[at].after_blank
                and _runs_on(lines[at - 1].text, str(one.text))
            )
        if stray:
            found[at] = None
        else:
            last = one
    return found


def _numbered_tables(lines: Sequence[Line]) -> Iterator[_Table]:
    table, loose, first, last = None, list[Line](), 0, 0
    for line, found in zip(lines, _wrapped(lines), strict=True):
        if not found:
            loose.append(line)
            continue
        number = numbers_in(str(found.roll))[0]
        again = 0 < number <= min(max(first, 3), last or first) and (last != 1 or number != 1)
        if table is None or (again and (loose or (line.after_blank and number == first))):
            if table:
                loose = table.take(loose, title_follows=True)
                yield table
            # What stands above the last blank line may be a list of its own.
            title = max((at for at, one in enumerate(loose) if one.after_blank), default=0)
            if any(BULLET.match(one.text) for one in loose[:title]):
                yield from _listed_tables(loose[:title], "")
                loose = loose[title:]
            table, first = _Table(loose), number
        else:
            table.below += [one.text for one in table.take(loose)]
        table.add(line, str(found.text), str(found.roll))
        loose, last = [], number
    if table:
        rest = table.take(loose)
        listed = any(BULLET.match(line.text) for line in rest)
        table.below += [] if listed else [line.text for line in rest]
        yield table
        yield from _listed_tables(rest, "") if listed else ()


def _bulleted_tables(lines: Sequence[Line]) -> Iterator[_Table]:
    """Among bullets, a line without one is a title, unless it goes on with the entry above."""
    table, loose = None, list[Line]()
    for line in lines:
        if not BULLET.match(line.text):
            loose.append(line)
            continue
        if not (text := BULLET.sub("", line.text)):
            continue
        if table is None or (
            loose := table.take(loose, title_follows=loose[-1].text[-1] == ":" if loose else False)
        ):
            yield from [table] if table else []
            table = _Table(loose)
        table.add(line, text)
        loose = []
    if table:
        table.below = [line.text for line in table.take(loose)]
        yield table


def _listed_tables(lines: Sequence[Line], name: str) -> Iterator[_Table]:
    """Without bullets, a title ends with a colon."""
    if sum(bool(BULLET.match(line.text)) for line in lines) * 2 >= len(lines):
        yield from _bulleted_tables(lines)
        return
    table, above = _Table([]), list[Line]()
    for at, line in enumerate(lines):
        titles = line.text.endswith(":") or (not at and heads_a_list(line.text, name))
        if titles and at + 1 < len(lines):
            # A lone column's header says less than the name that the table has.
            above += [line] if line.text.endswith(":") or dice_in(line.text) or not name else []
            continue
        if above:
            yield table
            table, above = _Table(above), []
        begun = table.entries and str(table.entries[-1].text)[:1].isupper()
        if begun and not line.after_blank and _runs_on(lines[at - 1].text, line.text):
            table.join(line)
        elif text := BULLET.sub("", line.text):
            table.add(line, text)
    yield table


def read_lines(lines: Sequence[Line], name: str = "", dice: str = "", mentioned: str = "") -> list[Draft]:
    """A table with no title is left without a name. `name` and `dice` are those of what holds the lines."""
    bare = [line._replace(text=BULLET.sub("", line.text)) for line in lines]
    marked = [one.text for one, line in zip(bare, lines, strict=True) if one != line]
    rolls = [numbers_in(str(found.roll)) for text in marked if (found := numbered(text))]
    in_turn = all(before[-1] + 1 == after[0] for before, after in pairwise(rolls))
    # “- 1-3: Fog” is numbered, and “- 3 wolves” is not.
    if len(rolls) == len(marked) > 1 and (in_turn or all(re.match(r"\S+[:.)] ", text) for text in marked)):
        lines = bare
    counted = is_numbered([line.text for line in lines])
    tables = _numbered_tables(lines) if counted else _listed_tables(lines, name)
    return [table.draft(dice, mentioned) for table in tables if table.entries]


def _ends_with_title(lines: Sequence[Line]) -> bool:
    if not lines or not (lines[-1].after_blank or len(lines) == 1):
        return False
    return not (numbered(text := lines[-1].text) or BULLET.match(text) or is_header(text))


def sections_of(text: str) -> list[tuple[str, list[Line]]]:
    """The lines under each title that starts with `#` or is underlined."""
    sections: list[tuple[str, list[Line]]] = [("", [])]
    blank = False
    for number, line in enumerate(map(tidy, text.split("\n")), start=1):
        lines = sections[-1][1]
        if line.startswith(("# ", "## ", "### ", "#### ")) and not is_header(line):
            sections.append((line.strip("# "), []))
        elif line and not _RULE.fullmatch(line):
            lines.append(Line(number, line, blank))
        elif line[:1] in ("-", "=") and not blank and _ends_with_title(lines):
            sections.append((lines.pop().text, []))
        blank = not line
    return sections
