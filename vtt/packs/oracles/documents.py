"""The random tables in a Markdown note or a web page, told from the prose around them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from vtt.features.oracle.ranges import listed
from vtt.packs.oracles.blocks import (
    CAPTION,
    Anchor,
    Block,
    Code,
    Listing,
    Paragraph,
    Tabular,
    Title,
    blocks_of,
)
from vtt.packs.oracles.columns import Cells
from vtt.packs.oracles.drafts import Draft, line_place, named, tidy
from vtt.packs.oracles.headers import is_header, role_of
from vtt.packs.oracles.lines import Line, read_lines
from vtt.packs.oracles.markup import Element
from vtt.packs.oracles.numbering import BULLET, numbered
from vtt.packs.oracles.rolls import dice_in, numbers_in, roll_in
from vtt.packs.oracles.sheets import is_square, read_cells
from vtt.packs.spreadsheets.grid import Row
from vtt.platform.i18n import _, fold

_ASIDE = re.compile(
    r"see also|related\b.*|(?:back)?links|references|sources?|credits|notes?|tips|to ?do|index|recap|summary"
    r"|(?:table of )?contents|usage|instructions|rules|how to .*|vedi anche|collegamenti|riferimenti|font[ei]"
    r"|crediti|indice|riassunto|da fare|istruzioni|regole|come (?:si )?usa.*"
)
_LONGEST_CAPTION = 4


class _Section(Struct):
    # From the outermost.
    titles: list[Title]
    blocks: list[Block]


def _number(line: Line) -> int | None:
    found = numbered(line.text)
    return numbers_in(str(found.roll))[0] if found else None


def _sorted_out(paragraph: Paragraph) -> Iterator[Block]:
    """Markdown has no way to write `1-5 Fog`, or a table with no header, so these come as paragraphs."""
    lines = [line for line in paragraph.lines if not re.fullmatch(r"[-+=|: ─-╿]{3,}", line.text)]
    lines = [line._replace(text=line.text.replace("│", "|")) for line in lines]
    piped = [line for line in lines if "|" in line.text]
    starts = [at for at, line in enumerate(lines) if _number(line) is not None or BULLET.match(line.text)]
    if len(piped) > 1 and len(piped) * 2 > len(lines):
        rows = [Row(line.number, list(map(tidy, line.text.strip("|").split("|")))) for line in piped]
        yield Paragraph([line for line in lines if "|" not in line.text])
        yield Tabular([], rows)
    elif starts and (starts[0] == 0 or len(starts) > 1):
        yield Paragraph(lines[: starts[0]])
        yield Listing(lines[starts[0] :])
    else:
        yield Paragraph(lines)


def _goes_on(before: Block | None, block: Block) -> bool:
    """A picture, a remark or a page break may cut a table in two."""
    if isinstance(before, Listing) and isinstance(block, Listing):
        last = next(filter(None, map(_number, reversed(before.lines))), 0)
        return 0 < last < (_number(block.lines[0]) or 0)
    if isinstance(before, Tabular) and isinstance(block, Tabular) and before.headers == block.headers:
        ends = [numbers_in(roll_in(row.cell(0))) for row in before.rows[-1:] + block.rows[:1]]
        return len(ends) == 2 and all(ends) and ends[0][0] < ends[1][0]
    return False


def _is_caption(block: Block) -> bool:
    if not isinstance(block, Paragraph) or len(block.lines) > 1:
        return False
    return block.lines[0].text.endswith(":") and len(block.lines[0].text.split()) <= _LONGEST_CAPTION


def _says_nothing(title: Title) -> bool:
    """Such as “Table”, or “Roll 1d6”."""
    return is_header(title.text) or bool(
        re.match(r"(?:roll|tira|lancia) (?:on|su|once|an? |un|\d?d\d)", fold(title.text))
    )


def _sections(found: Iterable[Block], title: str) -> list[_Section]:
    parts = (_sorted_out(block) if isinstance(block, Paragraph) else [block] for block in found)
    blocks = [one for part in parts for one in part if not isinstance(one, Paragraph) or one.lines]
    sections, last = [_Section([Title(title, 0, 1)] if title else [], [])], None
    for at, block in enumerate(blocks):
        heads = any(isinstance(one, Listing | Tabular) for one in blocks[at + 1 : at + 2])
        if heads and isinstance(block, Paragraph) and _is_caption(block):
            block = Title(block.lines[0].text.rstrip(": "), CAPTION, block.lines[0].number)
        if isinstance(block, Title) and block.rank == CAPTION:
            soon = any(isinstance(one, Listing | Tabular) for one in blocks[at + 1 : at + 3])
            apart = not heads and any(isinstance(one, Title) for one in blocks[at + 1 : at + 2])
            if not soon or apart or _says_nothing(block):
                block = Paragraph([Line(block.line, block.text)])
        if isinstance(block, Title):
            sections.append(
                _Section([one for one in sections[-1].titles if one.rank < block.rank] + [block], [])
            )
            last = None
        elif isinstance(block, Anchor):
            if last:
                last.anchor = block.name
        elif isinstance(last, Listing) and isinstance(block, Listing) and _goes_on(last, block):
            last.lines += block.lines
        elif isinstance(last, Tabular) and isinstance(block, Tabular) and _goes_on(last, block):
            last.rows, last.overfull = last.rows + block.rows, last.overfull or block.overfull
        else:
            sections[-1].blocks.append(block)
            last = block if isinstance(block, Listing | Tabular) else last
    return sections


def _tabular(block: Tabular, dice: str, mentioned: str) -> list[Draft]:
    headers, rows = block.headers, block.rows
    if not any(headers) and rows:
        first = rows[0].cells
        named_dice = any(map(role_of, first)) or (len(rows) > 1 and any(map(roll_in, rows[1].cells)))
        if is_square(first) or (named_dice and not any(map(roll_in, first))):
            headers, rows = first, rows[1:]
    elif rows and roll_in(headers[0]):
        # Markdown wants a header, so the first entry stands in for one.
        headers, rows = [], [Row(rows[0].number - 2, headers), *rows]
    drafts = read_cells(
        Cells(headers, [row for row in rows if row.cells != headers], line_place, dice, mentioned)
    )
    if block.overfull:
        fault = _("{place} has more cells than the header; write a | in a text as \\|")
        drafts = [
            replace(draft, place="", fault=fault.format(place=line_place(block.overfull))) for draft in drafts
        ]
    return drafts


def _is_numbered(draft: Draft) -> bool:
    return bool(draft.table.dice or any(entry.roll for entry in draft.table.entries))


def _bare_lines(paragraphs: Sequence[Paragraph], *, among_tables: bool) -> bool:
    """Whether they are entries with no marks at all, and not prose."""
    texts = [line.text for paragraph in paragraphs for line in paragraph.lines]
    sentences = sum(text[-1] in ".!?:" for text in texts)
    if among_tables:
        return len(texts) > 2 and not sentences and not any(": " in text for text in texts)
    wrapped = any(text[0].islower() for text in texts) and texts[0][0].isupper()
    return not sentences or (len(paragraphs) == 1 and len(texts) > 1 and not wrapped)


def _read(section: _Section, *, among_tables: bool, among_dice: bool) -> tuple[list[Draft], list[int]]:
    """Its tables, and the lines that are in none."""
    titles = [title.text for title in section.titles]
    blocks = [
        Paragraph(one.lines) if isinstance(one, Listing) and len(one.lines) == 1 and among_tables else one
        for one in section.blocks
    ]
    prose = [block for block in blocks if isinstance(block, Paragraph)]
    lines = [line for paragraph in prose for line in paragraph.lines]
    about, dice = " ".join(line.text for line in lines), dice_in("".join(titles[-1:]))
    mentioned = dice_in(about) or dice_in(" ".join(reversed(titles)))
    aside = bool(titles and _ASIDE.fullmatch(fold(titles[-1])))
    beside_table = any(isinstance(block, Tabular) for block in blocks)
    drafts, unread = list[Draft](), [block.line for block in blocks if isinstance(block, Code)]
    for block in blocks:
        if isinstance(block, Tabular):
            found = _tabular(block, dice, mentioned)
            # Prices and statistics are laid out as several lists side by side are.
            figures = (
                len(set(block.headers)) > 1
                and not any(map(_is_numbered, found))
                and "roll" not in map(role_of, block.headers)
            )
            if figures and len(block.rows) == 1:
                found = []
            unread += [] if found else [row.number for row in block.rows]
            doubtful = figures and not block.anchor and (aside or among_dice)
        elif isinstance(block, Listing):
            found = read_lines(block.lines, "", dice, mentioned)
            tasks = all(re.match(r"- \[[ xX]\]", line.text) for line in block.lines)
            doubtful = not block.anchor and (aside or beside_table or tasks)
        else:
            continue
        anchor = block.anchor.replace("-", " ").capitalize()
        drafts += [replace(one, doubtful=doubtful, label=one.label or anchor) for one in found]
    if drafts:
        return [one.changed(description=tidy(f"{about} {one.table.description}")) for one in drafts], unread
    if lines and not aside and _bare_lines(prose, among_tables=among_tables):
        return read_lines(lines, "", dice), unread
    return [], unread + [line.number for line in lines]


def read_document(root: Element, title: str, name: str) -> list[Draft]:
    """`name` is for a table under no title at all."""
    sections = _sections(blocks_of(root), title)
    blocks = [block for section in sections for block in section.blocks]
    among_tables = any(
        isinstance(one, Tabular)
        or (isinstance(one, Listing) and len(one.lines) > 1 and one.lines[0].text[0] == "-")
        for one in blocks
    )
    among_dice = any(isinstance(one, Tabular) and "roll" in map(role_of, one.headers) for one in blocks)
    read = [_read(section, among_tables=among_tables, among_dice=among_dice) for section in sections]
    paths = [[one.text for one in section.titles if not _says_nothing(one)] for section in sections]
    uses = Counter(path[-1] for path, (found, _unread) in zip(paths, read, strict=True) if path and found)
    parents = Counter(tuple(path[-2:]) for path, (found, _unread) in zip(paths, read, strict=True) if found)
    drafts = list[Draft]()
    for path, (found, _unread) in zip(paths, read, strict=True):
        # “Day” under “Forest” and under “Coast”.
        shared = path and uses[path[-1]] > parents[tuple(path[-2:])]
        drafts += named(found, " › ".join(path[-2:] if shared else path[-1:]), name)
    if unread := [number for _found, numbers in read for number in numbers]:
        note = _("These lines are in no table, and are left out: {numbers}.").format(numbers=listed(unread))
        drafts[:1] = [draft.noting(note) for draft in drafts[:1]]
    return drafts
