"""The little Markdown that the journal knows: emphasis and [[links]]. All else stays as typed."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_MARKS = re.compile(r"[*_\\]|\[(?=\[)|(?<=\[)\[")
_LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")


class Link(Struct, frozen=True):
    name: str
    # When it was written, since the name may have passed to somebody else.
    written: float = float("inf")


class Span(Struct, frozen=True):
    text: str
    italic: bool = False
    bold: bool = False
    link: Link | None = None


Line = tuple[Span, ...]
# An empty line parts two paragraphs.
Prose = tuple[Line, ...]


def _link_rule(state: "StateInline", silent: bool) -> bool:
    found = _LINK.match(state.src, state.pos, state.posMax)
    if not (found and found[1].strip()):
        return False
    if not silent:
        token = state.push("wikilink", "", 0)
        token.info, token.content = found[1].strip(), (found[2] or "").strip() or found[1].strip()
    state.pos = found.end()
    return True


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["emphasis", "escape"]).disable("normalize")
    parser.inline.ruler.before("emphasis", "wikilink", _link_rule)
    return parser


def _spans(line: str, written: float) -> Iterator[Span]:
    depths = {"em": 0, "strong": 0}
    for token in _parser().parseInline(line)[0].children or ():
        if token.nesting:
            depths[token.tag] += token.nesting
        elif token.content:
            link = Link(token.info, written) if token.type == "wikilink" else None
            yield Span(token.content, depths["em"] > 0, depths["strong"] > 0, link)


def as_typed(text: str) -> Prose:
    lines = (" ".join(line.split()) for line in text.strip().splitlines())
    return tuple((Span(line),) if line else () for line in lines)


def parsed(text: str, written: float = float("inf")) -> Prose:
    return tuple(
        tuple(_spans(line[0].text, written)) if line and _MARKS.search(line[0].text) else line
        for line in as_typed(text)
    )


def words_in(prose: Prose) -> str:
    return "\n".join("".join(span.text for span in line) for line in prose)


def links_in(prose: Prose) -> list[Link]:
    return [span.link for line in prose for span in line if span.link]


def kept_literal(text: str) -> str:
    """Markup that reads as this plain text does."""
    return text if parsed(text) == as_typed(text) else _MARKS.sub(r"\\\g<0>", text)


def linkable(name: str) -> str:
    """The name without what would end a link."""
    return " ".join(re.sub(r"[\[\]|]", " ", name).split())
