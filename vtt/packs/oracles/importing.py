"""From a file or pasted text to the tables in it."""

import hashlib
import os
import re
from collections import Counter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from vtt.engine.errors import UserError
from vtt.engine.names import name_key
from vtt.packs.card_files import decode, normalised
from vtt.packs.oracles.datasworn import read_datasworn
from vtt.packs.oracles.documents import read_document
from vtt.packs.oracles.drafts import Draft, line_place, named, tidy
from vtt.packs.oracles.foundry import read_foundry
from vtt.packs.oracles.lines import read_lines, sections_of
from vtt.packs.oracles.markup import parse_html, parse_markdown
from vtt.packs.oracles.rolls import dice_in
from vtt.packs.oracles.sheets import read_sheet
from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.delimited import read_delimited
from vtt.packs.spreadsheets.sources import bytes_of, importing
from vtt.packs.spreadsheets.workbooks import read_workbook
from vtt.platform.i18n import _, capital, localise

SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm", ".csv", ".tsv", ".xlsx", ".ods", ".json", ".db")
MOST_TABLES, MOST_TEXT_MEGABYTES, LONGEST_LINE = 2_000, 1, 10_000

_NOT_TEXT = re.compile(r"[\x00-\x08]|\A(?:%PDF|<\?xml|\{\\rtf)")
_WEB_PAGE = re.compile(r"(?i)\s*<(?:!doctype html|html)")
# Whatever a file is called, a table drawn with bars or tags and front matter are Markdown.
_MARKDOWN = re.compile(
    r"(?m)^[> \t]*\|.*\|.*\n[> \t]*\||^[> \t]*:?--+:? *\||^ *(?:\+[-=]+\+|[┌╭])|(?i:<table\b)|\A---\n\w+:"
)
_PASTED_MARKDOWN = re.compile(r"(?m)^#{1,6} |^> ?\[!|\[\[\w|(?<![\w*])\*\*\w[^*\n]{0,200}\*\*(?!\w)")


def is_datasworn(path: Path) -> bool:
    """Or a Foundry roll table: JSON that can only be oracle tables."""
    try:
        # Working out its encoding would hold the window. Without its zeros, UTF-16 has the same keys.
        data = bytes_of(path).replace(b"\0", b"") if path.suffix.lower() == ".json" else b""
    except (OSError, UserError):
        return False
    return b'"datasworn_version"' in data or all(
        key in data for key in (b'"formula"', b'"results"', b'"range"')
    )


def _line_of(text: str, byte: int) -> str:
    return line_place(text.encode().count(b"\n", 0, byte) + 1)


def _json(text: str) -> list[Draft]:
    try:
        # Foundry's older compendiums have a document on each line.
        several = re.match(r"\{.*\}\n+\{", text.lstrip())
        found = msgspec.json.Decoder().decode_lines(text) if several else msgspec.json.decode(text)
        documents = found if isinstance(found, list) else [found]
        if tables := [one for one in documents if isinstance(one, dict) and "results" in one]:
            others = _("What is not a roll table is left out.")
            return [
                draft.noting(*[others] * (len(tables) < len(documents))) for draft in read_foundry(tables)
            ]
        drafts = read_datasworn(found)
    except msgspec.ValidationError as error:
        reason = _("it is not laid out as Datasworn or a Foundry roll table ({detail})")
        raise UserError(reason.format(detail=error)) from None
    except (msgspec.DecodeError, RecursionError) as error:
        detail = re.sub(r"byte (\d+)", lambda at: _line_of(text, int(at[1])), str(error))
        raise UserError(_("it is not valid JSON ({detail})").format(detail=detail)) from None
    if not drafts:
        raise UserError(_("it is JSON, but holds no Datasworn oracles or Foundry roll tables"))
    return drafts


def _are_cells(text: str) -> bool:
    """Cells copied from a spreadsheet have a tab in every line, but for the titles."""
    lines = [line for line in text.split("\n") if line.strip()]
    tabbed = [line for line in lines if re.search(r"[^-*•\s] *\t", line)]
    wrapped = any("\t" not in line and line.lstrip()[0].islower() for line in lines) and '\t"' not in text
    return len(tabbed) * 2 > len(lines) and not wrapped


def _text(text: str, name: str, suffix: str | None, progress: grid.Progress) -> list[Draft]:
    """What was pasted has no suffix."""
    if _NOT_TEXT.search(text):
        raise UserError(_("it is not text, Markdown, HTML, CSV, XLSX, ODS or JSON"))
    # What is copied from a chat comes in a code fence. Its line stays, so that the others keep their numbers.
    if text.lstrip().startswith("```") and text.rstrip().endswith("```") and text.count("```") == 2:
        text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)
    if suffix == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return named(_json(text), "", name)
    if suffix in (".csv", ".tsv"):
        return read_sheet(read_delimited(text, progress), name)
    if len(text) > MOST_TEXT_MEGABYTES * 1024**2:
        raise grid.too_large(MOST_TEXT_MEGABYTES)
    if text.count("\n") > grid.MOST_ROWS:
        raise grid.too_many_rows()
    if suffix in (".html", ".htm") or _WEB_PAGE.match(text):
        return read_document(parse_html(text), "", name)
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > LONGEST_LINE:
            reason = _("it has more than {limit} characters in line {number}")
            raise UserError(reason.format(limit=LONGEST_LINE, number=number))
    if (
        suffix in (".md", ".markdown")
        or _MARKDOWN.search(text)
        or (suffix is None and _PASTED_MARKDOWN.search(text))
    ):
        return read_document(*parse_markdown(text), name)
    if _are_cells(text):
        return read_sheet(read_delimited(f"sep=\t\n{text}", progress), name)
    return [
        draft
        for title, lines in sections_of(text)
        for draft in named(read_lines(lines, title or name, dice_in(title), dice_in(name)), title, name)
    ]


def _drafts(source: Path | str, progress: grid.Progress) -> list[Draft]:
    if isinstance(source, str):
        return _text(normalised(bytes_of(source).decode()), "", None, progress)
    name, data = capital(tidy(source.stem.replace("_", " "))), bytes_of(source)
    if data.startswith(b"PK\x03\x04"):
        sheets = [sheet for sheet in read_workbook(data, progress) if sheet.rows]
        return [one for sheet in sheets for one in read_sheet(sheet, sheet.sheet if sheets[1:] else name)]
    return _text(decode(data), name, source.suffix.lower(), progress)


def _told_apart(drafts: list[Draft], source: Path | str) -> list[Draft]:
    """Each gets a name of its own, and a mark by which it is known when its file comes again."""
    origin = source if isinstance(source, str) else os.path.normcase(source.resolve())
    file = hashlib.sha256(origin.encode(errors="replace")).digest()
    seen = Counter[str]()
    for at in sorted(range(len(drafts)), key=lambda at: drafts[at].doubtful):
        table = drafts[at].table
        title = localise(table.name)
        seen[name_key(title)] += 1
        title += f" {seen[name_key(title)]}" if title and seen[name_key(title)] > 1 else ""
        mark = hashlib.sha256(file + f"\n{table.id or title}".encode()).hexdigest()[:16]
        drafts[at] = replace(drafts[at], table=replace(table, name=title, source=mark))
    return drafts


def read_oracles(source: Path | str, progress: grid.Progress = grid.unwatched) -> list[Draft]:
    """A table with no title is named after its file; a pasted one has no name yet."""
    with importing(source):
        if not (drafts := _drafts(source, progress)):
            raise UserError(_("it has no entries"))
        if len(drafts) > MOST_TABLES:
            raise UserError(_("it has more than {limit} tables").format(limit=MOST_TABLES))
    return _told_apart(drafts, source)
