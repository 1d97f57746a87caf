"""Markdown and HTML as a tree of elements. Markdown is rendered first, so that one reader serves both."""

import re
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from vtt.engine.errors import UserError
from vtt.packs.oracles.drafts import tidy
from vtt.platform.i18n import _

BLOCKS = frozenset(
    re.findall(
        r"\w+",
        "html body main article section header figure div details summary blockquote center p pre hr caption"
        " figcaption h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table thead tbody tfoot tr td th aside footer",
    )
)
_UNSEEN = ("head", "script", "style", "nav", "svg")
_EMPTY = ("br", "hr", "img", "input", "meta", "link", "col", "wbr")
_INLINE = re.compile(
    r"[abisuq]|strong|em|span|code|sub|sup|mark|small|big|font|del|ins|abbr|kbd|colgroup|title"
)
# An element of the first kind ends any of these that was left open.
_ENDS = {"td": ("td", "th"), "th": ("td", "th"), "tr": ("tr",), "li": ("li",), "p": ("p",)}
_MOST_DEPTH = 100

_WIKILINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,300})\]\]")
_PICTURE = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|svg)\b")


class Element:
    def __init__(self, tag: str, line: int, attributes: dict[str, str | None]) -> None:
        self.tag, self.line, self.attributes = tag, line, attributes
        self.children: list[Element | str] = []

    def within(self, *tags: str) -> Iterator["Element"]:
        """The outermost of these."""
        for child in self.children:
            if isinstance(child, Element):
                yield from [child] if child.tag in tags else child.within(*tags)

    def text(self, *without: str) -> str:
        """With a line break for each `<br>`, and around each block."""
        parts = (
            one if isinstance(one, str) else one.text(*without)
            for one in self.children
            if isinstance(one, str) or one.tag not in (*without, *_UNSEEN)
        )
        return "\n" if self.tag == "br" else "{0}{1}{0}".format("\n" * (self.tag in BLOCKS), "".join(parts))


class _Tree(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("body", 1, {})]
        # The source's line less the HTML's own, since the last element that told it.
        self._shift = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not (tag in BLOCKS or tag in _UNSEEN or tag in _EMPTY or _INLINE.fullmatch(tag) or attrs):
            # “<monster> attacks” is a blank to fill, not markup.
            self.handle_data(self.get_starttag_text() or "")
            return
        attributes = dict(attrs)
        if re.fullmatch(r"[0-9]{1,9}", line := attributes.get("data-line") or ""):
            self._shift = int(line) - self.getpos()[0]
        for at, element in reversed(list(enumerate(self.open))):
            if element.tag in ("table", "ul", "ol"):
                break
            if element.tag in _ENDS.get(tag, ()):
                del self.open[at:]
        if len(self.open) > _MOST_DEPTH:
            raise UserError(_("it is nested more than {limit} deep").format(limit=_MOST_DEPTH))
        self.open[-1].children.append(element := Element(tag, self.getpos()[0] + self._shift, attributes))
        if tag not in _EMPTY:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if places := [at for at, element in enumerate(self.open) if at and element.tag == tag]:
            del self.open[places[-1] :]

    def handle_data(self, data: str) -> None:
        verbatim = any(element.tag == "pre" for element in self.open)
        self.open[-1].children.append(data if verbatim else data.replace("\n", " "))


def parse_html(html: str) -> Element:
    tree = _Tree()
    # Python's parser trips over a marked section that it does not know.
    tree.feed(html.replace("<![", "<!--["))
    tree.close()
    return tree.open[0]


def _link_words(target: str) -> str:
    """What Obsidian shows for a link."""
    path, bar, alias = target.replace("\\|", "|").partition("|")
    note, _sign, part = path.replace("#^", "#").replace("^", "#").partition("#")
    return alias if bar else " › ".join(filter(None, (note.rpartition("/")[2], part)))


def _obsidian(state: StateInline, silent: bool) -> bool:
    """Wikilinks, and the star of `2*3`, which is no emphasis."""
    at = state.pos
    if found := _WIKILINK.match(state.src, at, state.posMax):
        words, end = "" if found[1] and _PICTURE.search(found[2]) else _link_words(found[2]), found.end()
    elif at and re.fullmatch(r"[0-9]\*[0-9]", state.src[at - 1 : at + 2]):
        words, end = "*", at + 1
    else:
        return False
    if not silent:
        state.pending += words
    state.pos = end
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table").use(front_matter_plugin)
    parser.inline.ruler.before("emphasis", "obsidian", _obsidian)
    # Notes indent tables and lists freely, and never mean code by it.
    return parser.disable("code")


def _mark(token: Token, lines: list[str], width: int) -> None:
    """Leaves on an element what the rendering would lose."""
    for child in token.children or ():
        if child.type == "text":
            child.content = re.sub(r"(?<!=)==(?=[^\s=])([^=]{1,300})==", r"\1", child.content)
        elif child.type == "code_inline" and (roller := re.match(r"dice(?:-mod|[-+])?: *", child.content)):
            formula = _WIKILINK.sub(lambda link: _link_words(link[2]), child.content[roller.end() :])
            child.content = formula.partition("|")[0].rstrip("\\")
            child.attrSet("class", "roller")
    if not token.map:
        return
    token.attrSet("data-line", token.map[0] + 1)
    if token.type == "html_block":
        token.content = f'<wbr data-line="{token.map[0] + 1}">{token.content}'
    elif token.type == "list_item_open" and token.info:
        token.attrSet("value", token.info)
    elif token.type == "tr_open":
        cells = escapedSplit(lines[token.map[0]].lstrip("> \t"))
        if len(cells) == 1:
            token.attrSet("class", "prose")
        elif any(map(str.strip, cells[width + (not cells[0]) :])):
            token.attrSet("class", "overfull")


def parse_markdown(text: str) -> tuple[Element, str]:
    """Also gives the title in its front matter."""
    text = re.sub(r"(?s)%%.*?%%", lambda comment: "\n" * comment[0].count("\n"), text)
    text = _WIKILINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), text)
    if matter := re.match(r"(\s*)---[ \t]*\n(?=\s*[\w\"'#][^\n|]*:|---)", text):
        # The blank lines above it move inside, so that the others keep their numbers.
        text = "---\n" + "\n" * matter[1].count("\n") + text[matter.end() :]
    elif text.startswith("---"):
        text = text.lstrip("-")
    tokens, lines, width, title = _parser().parse(text), text.split("\n"), 0, ""
    for token in tokens:
        width = 0 if token.type == "table_open" else width + (token.type == "th_open")
        if token.type == "front_matter" and (
            found := re.search(r"(?mi)^(?:title|titolo):(.*)", token.content)
        ):
            title = found[1].strip().strip("\"'")
        _mark(token, lines, width or len(text))
    return parse_html(_parser().renderer.render(tokens, _parser().options, {})), title


def without_html(html: str) -> str:
    return tidy(parse_html(html).text())


def without_markdown(text: str) -> str:
    """Links keep their words, and emphasis loses its marks."""
    return without_html(_parser().renderInline(text)) if re.search(r"[*_\[`<&\\]", text) else tidy(text)
