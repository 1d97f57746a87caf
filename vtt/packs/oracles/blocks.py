"""A document as the titles, paragraphs, lists and tables that follow one another in it."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from vtt.packs.oracles.drafts import tidy
from vtt.packs.oracles.lines import Line
from vtt.packs.oracles.markup import BLOCKS, Element, parse_markdown
from vtt.packs.oracles.numbering import numbered
from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.grid import Row

# Below every heading: a line in bold, or a callout's or a table's own title.
CAPTION = 7

_ANCHOR = re.compile(r"(?:^| )\^([A-Za-z0-9-]+)$")
_CALLOUT = re.compile(r"\[!([\w|-]+)\][-+]? ?(.*)")
_ADVICE = ("tip", "hint", "warning", "caution", "important", "todo")


class Title(Struct):
    text: str
    rank: int
    line: int


class Paragraph(Struct):
    lines: list[Line]


class Listing(Struct):
    # Each item starts with its number, or with a dash.
    lines: list[Line]
    anchor: str = ""


class Tabular(Struct):
    headers: list[str]
    rows: list[Row]
    # The first line with more cells than the header.
    overfull: int = 0
    anchor: str = ""


class Anchor(Struct):
    """Obsidian's id for the block above."""

    name: str


class Code(Struct):
    line: int


Block = Title | Paragraph | Listing | Tabular | Anchor | Code


def _lines(text: str, first: int) -> list[Line]:
    lines = enumerate(map(tidy, text.strip().split("\n")), start=first)
    return [Line(number, line) for number, line in lines if line]


def _paragraph(element: Element) -> Iterator[Block]:
    lines = _lines(element.text(), element.line)
    bold = {tidy(one.text()) for one in element.within("strong", "b")}
    if lines and (callout := _CALLOUT.fullmatch(lines[0].text)):
        lines[0] = lines[0]._replace(text=callout[2])
        if callout[2] and callout[1].lower() not in _ADVICE:
            yield Title(lines.pop(0).text, CAPTION, element.line)
    elif lines and lines[0].text in bold and not numbered(lines[0].text):
        yield Title(lines.pop(0).text.rstrip(":"), CAPTION, element.line)
    anchors = [found[1] for line in lines if (found := _ANCHOR.search(line.text))]
    lines = [line._replace(text=text) for line in lines if (text := _ANCHOR.sub("", line.text))]
    # A button that rolls on the table, or a row of tags.
    if lines and not re.fullmatch(r"(?:#[^\s#]+ ?)+", lines[0].text) and tidy(element.text("code")):
        yield Paragraph(lines)
    yield from map(Anchor, anchors)


def _span(cell: Element, name: str) -> int:
    typed = cell.attributes.get(name) or ""
    return max(1, int(typed)) if re.fullmatch(r"[0-9]{1,3}", typed) else 1


def _table(element: Element) -> Iterator[Block]:
    for caption in element.within("caption"):
        yield Title(tidy(caption.text()), CAPTION, caption.line)
    table, after, spanning = Tabular([], []), list[Block](), dict[int, tuple[str, int]]()
    for row in element.within("tr"):
        cells, own = list[str](), list(row.within("td", "th"))
        if row.attributes.get("class") == "prose":
            after += _paragraph(row)
            continue
        for cell in [*own, None]:
            while (above := spanning.pop(len(cells), None)) is not None:
                spanning |= {len(cells): (above[0], above[1] - 1)} if above[1] > 1 else {}
                cells.append(above[0])
            if cell:
                text = _ANCHOR.sub("", tidy(cell.text()))
                spanning |= {len(cells): (text, rows - 1)} if (rows := _span(cell, "rowspan")) > 1 else {}
                cells += [text] + [""] * (_span(cell, "colspan") - 1)
            if len(cells) > grid.MOST_COLUMNS:
                raise grid.too_many_columns()
        table.overfull = table.overfull or row.line * (row.attributes.get("class") == "overfull")
        if not table.rows and len(own) == 1 < len(cells):
            yield Title(cells[0], CAPTION, row.line)
        elif not table.rows and own and all(cell.tag == "th" for cell in own):
            if any(table.headers):
                yield Title(tidy(" ".join(table.headers)), CAPTION, element.line)
            table.headers = cells
        elif any(cells):
            table.rows.append(Row(row.line, cells))
    yield table
    yield from after


def _list(element: Element) -> Iterator[Block]:
    items = list(element.within("li"))
    branches = [[one for inner in item.within("ul", "ol") for one in inner.within("li")] for item in items]
    if any(next(item.within("table"), None) for item in items) or (
        element.tag == "ul" and all(len(branch) > 1 for branch in branches)
    ):
        # An outline, each of whose items names a table.
        for item in items:
            yield Title(tidy(item.text("ul", "ol", "table")).rstrip(":"), CAPTION, item.line)
            for inner in item.within("ul", "ol", "table"):
                yield from _block(inner)
        return
    listing, start = Listing([]), element.attributes.get("start") or ""
    for count, (item, branch) in enumerate(zip(items, branches, strict=True)):
        number = item.attributes.get("value") or count + (int(start[:5]) if start.isdecimal() else 1)
        lines = _lines(item.text("ul", "ol"), item.line) or [Line(item.line, "")]
        if anchor := _ANCHOR.search(lines[-1].text):
            listing.anchor, lines[-1] = anchor[1], lines[-1]._replace(text=lines[-1].text[: anchor.start()])
        # Markdown takes “2-5. Rain” for more of the item above.
        ranged = element.tag == "ol" and any(
            re.match(r"[0-9]+(?:[-–,][0-9]|\+)", one.text) for one in lines[1:]
        )
        text = lines[0].text if ranged else tidy(" ".join(line.text for line in lines))
        if branch:
            text += f" ({'; '.join(tidy(one.text()) for one in branch)})"
        listing.lines.append(
            Line(item.line, f"{f'{number}.' if element.tag == 'ol' else '-'} {text}".strip())
        )
        listing.lines += [line for line in lines[1:] if ranged and line.text]
    if listing.lines:
        yield listing


def _code(element: Element) -> Iterator[Block]:
    """A table copied from a chat comes in a fence."""
    code = next(element.within("code"), element)
    if (code.attributes.get("class") or "").removeprefix("language-") not in (
        "",
        "text",
        "txt",
        "md",
        "markdown",
    ):
        yield Code(code.line)
    elif "|" in (text := code.text()) and "```" not in text:
        yield from blocks_of(parse_markdown("\n" * code.line + text)[0])
    elif lines := _lines(text, code.line + 1):
        yield Paragraph(lines)


def _quotation(element: Element) -> list[Block]:
    """A callout that holds only a remark gives no title to the table after it."""
    blocks = list(blocks_of(element))
    said = [line for block in blocks if isinstance(block, Paragraph) for line in block.lines]
    if not said or any(isinstance(one, Listing | Tabular) for one in blocks) or numbered(said[-1].text):
        return blocks
    return [Paragraph([Line(one.line, one.text)]) if isinstance(one, Title) else one for one in blocks]


def _block(element: Element) -> Iterator[Block]:
    if re.fullmatch(r"h[1-6]|summary|figcaption", element.tag):
        rank = int(element.tag[1]) if element.tag[0] == "h" else CAPTION
        yield Title(_ANCHOR.sub("", tidy(element.text())), rank, element.line)
    elif element.tag == "table" and not next(element.within("table"), None):
        yield from _table(element)
    elif element.tag in ("ul", "ol"):
        yield from _list(element)
    elif element.tag == "blockquote":
        yield from _quotation(element)
    elif element.tag == "pre":
        yield from _code(element)
    else:
        yield from blocks_of(element)


def _is_block(child: Element | str) -> bool:
    return isinstance(child, Element) and (child.tag in BLOCKS or any(child.within(*BLOCKS)))


def blocks_of(element: Element) -> Iterator[Block]:
    for are_blocks, children in groupby(element.children, _is_block):
        run = Element("p", element.line, {})
        run.children = list(children)
        if not are_blocks:
            yield from _paragraph(run)
            continue
        for child in run.children:
            if isinstance(child, Element) and child.tag not in ("head", "nav", "svg"):
                yield from _block(child)
