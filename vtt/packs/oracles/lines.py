"""Tables typed as text: a line an entry, with or without numbers."""

import re
from collections.abc import Iterator, Sequence

from vtt.features.oracle.model import OracleTable, Prompt
from vtt.features.oracle.ranges import RANGE
from vtt.packs.oracles.drafts import Draft, dice_in, tidy, without_markdown
from vtt.packs.oracles.headers import is_header
from vtt.platform.i18n import _, localise

_NUMBERED = re.compile(rf"[(\[]?(?P<roll>{RANGE})(?:[.):\],;](?![0-9]) ?| (?:[-–—:=|] )?|$)(?P<text>.*)")
_BULLET = re.compile(r"^[-*•–—·](?: |$)")
_RULE = re.compile(r"[-=_*|: ]{3,}|```\w*")
_HEADING = re.compile(r"#+ (.*)")


def _is_numbered(lines: Sequence[str]) -> bool:
    """Most lines are; or, since entries may be wrapped, some are and they count up from the start."""
    starts = [int(found[2]) for line in lines if (found := _NUMBERED.fullmatch(line))]
    counts_up = len(starts) > 1 and starts[0] <= 1 and starts == sorted(set(starts))
    return len(starts) * 2 > len(lines) or (counts_up and len(starts) * 4 >= len(lines))


def _prompt(line: str, numbered: bool) -> Prompt:
    if numbered and (found := _NUMBERED.fullmatch(line)):
        return Prompt(roll=found["roll"], text=found["text"].strip())
    return Prompt(text=_BULLET.sub("", line))


def read_entries(text: str) -> tuple[Prompt, ...]:
    """Every line is an entry: this is the editor's text, which has no titles."""
    lines = [line for line in map(tidy, text.split("\n")) if line]
    numbered = _is_numbered(lines)
    return tuple(_prompt(line, numbered) for line in lines)


def write_entries(entries: Sequence[Prompt]) -> str:
    def line(entry: Prompt) -> str:
        text, roll = tidy(localise(entry.text)), str(entry.roll)
        if roll:
            return f"{roll}: {text}"
        # A dash keeps “3 wolves” from being read as entry 3.
        return f"- {text}" if _NUMBERED.fullmatch(text) or _BULLET.match(text) else text

    return "\n".join(map(line, entries))


def _draft(name: str, above: Sequence[str], entries: Sequence[Prompt], notes: Sequence[str] = ()) -> Draft:
    """`above` are the lines before the first entry: a title, a description, the columns' names."""
    words = [line for line in above if not is_header(line.replace("|", " ").split())]
    numbered = any(entry.roll for entry in entries)
    table = OracleTable(
        name=words[0].rstrip(": ") if words else name,
        description=" ".join(words[1:]),
        dice=next(filter(None, map(dice_in, reversed(above))), "") if numbered else "",
        entries=tuple(entries),
    )
    return Draft(table, tuple(notes))


def _numbered_tables(name: str, above: list[str], lines: Sequence[str]) -> Iterator[Draft]:
    entries, loose, notes = list[Prompt](), list[str](), list[str]()
    first = last = 0

    def join_loose_lines() -> None:
        for line in loose:
            notes.append(_("“{line}” has no number, so it goes on with the entry above.").format(line=line))
        entries[-1] = Prompt(roll=entries[-1].roll, text=" ".join([str(entries[-1].text), *loose]).strip())

    for line in lines:
        if not (found := _NUMBERED.fullmatch(line)):
            loose.append(line)
            continue
        if not entries:
            above, first = above + loose, int(found[2])
        elif loose and 0 < int(found[2]) <= min(max(first, 3), last or first):
            # The numbers start again under a title.
            yield _draft(name, above, entries, notes)
            above, first, entries, notes = loose, int(found[2]), [], []
        elif loose:
            join_loose_lines()
        entries.append(_prompt(line, numbered=True))
        loose, last = [], int(found[2])
    join_loose_lines()
    yield _draft(name, above, entries, notes)


def _listed_tables(name: str, above: list[str], lines: Sequence[str]) -> Iterator[Draft]:
    """Among bullets, a line without one is a title. Otherwise a title ends with a colon."""
    bulleted = sum(bool(_BULLET.match(line)) for line in lines) * 2 > len(lines)
    entries: list[Prompt] = []
    for position, line in enumerate(lines, start=1):
        follows = lines[position] if position < len(lines) else ""
        titles = not _BULLET.match(line) and (line.endswith(":") or (bulleted and not entries))
        if follows and titles:
            if entries:
                yield _draft(name, above, entries)
                above, entries = [], []
            above = [*above, line]
        elif (prompt := _prompt(line, numbered=False)).text:
            entries.append(prompt)
    if entries:
        yield _draft(name, above, entries)


def read_lines(text: str, name: str) -> list[Draft]:
    """`name` is for a table with no title. Each Markdown heading starts another table."""
    sections: list[tuple[list[str], list[str]]] = [([], [])]
    for line in map(without_markdown, text.split("\n")):
        if heading := _HEADING.fullmatch(line):
            sections.append(([heading[1]], []))
        elif line and not _RULE.fullmatch(line):
            cells = [cell.strip() for cell in line.strip("|").split("|") if cell.strip()]
            if line.startswith("|") and cells:
                numbered = re.fullmatch(RANGE, cells[0])
                line = f"{cells[0]}: {' — '.join(cells[1:])}" if numbered else " | ".join(cells)
            sections[-1][1].append(line)
    return [
        draft
        for above, lines in sections
        for draft in (_numbered_tables if _is_numbered(lines) else _listed_tables)(name, above, lines)
    ]
