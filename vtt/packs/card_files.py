"""Reading one TOML file of cards, as people really save it."""

import marshal
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from vtt.engine.errors import UserError
from vtt.packs import parsed_files
from vtt.platform import resources
from vtt.platform.i18n import _

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")
# A header with a bracket missing still starts a card, so the one before it is not lost too.
_TABLE_HEADER = re.compile(r"^(?=[ \t]*\[(?:\[[ \t]*\w+(?![\w.])|[ \t]*\w+[ \t]*\]+[ \t]*$))", re.MULTILINE)
# An endless number or nesting gets past the parser's own error.
_UNREADABLE = (ValueError, RecursionError)
_MOST_CARDS_KEPT = 20_000
_NAME_LINE = re.compile(r"""^[ \t]*name\b[^=\n]*=[^"'\n]*["']([^"\n]+?)["']?[ \t]*(?:[,}]|$)""", re.MULTILINE)


class Problem(Struct, frozen=True):
    file: Path
    reason: str
    card: str = ""
    field: str = ""

    def __str__(self) -> str:
        place = [str(self.file)]
        if self.card:
            place.append(_("card “{name}”").format(name=self.card))
        if self.field:
            place.append(_("field “{name}”").format(name=self.field))
        return f"{', '.join(place)}: {self.reason}"


def unopened(file: object, why: object) -> UserError:
    """`why` is an error, or half a sentence."""
    reason = getattr(why, "strerror", None) or why
    return UserError(_("{file} cannot be opened: {reason}.").format(file=file, reason=reason))


def plain_path(typed: str) -> str:
    """The path of a picture or a sound, as it was typed on any system."""
    return posixpath.normpath(typed.replace("\\", "/"))


def of_kind(table: dict[str, Any], kind: str) -> list[Any]:
    """A lone one may have single brackets."""
    found = table.get(kind, [])
    return found if isinstance(found, list) else [found]


def decode(data: bytes) -> str:
    """A user's text file, however it was saved. The `UserError` for anything else is half a sentence."""
    # It takes 70 ms to import, so it stays off the start-up path.
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        return normalised(data.decode(found or ""))
    except (LookupError, UnicodeDecodeError):
        raise UserError(_("it is not text, or its letters are damaged; save it again as UTF-8")) from None


def normalised(text: str) -> str:
    """With one kind of line end, and each accent joined to its letter."""
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text).strip("\ufeff\x1a"))


def files_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if file.suffix.lower() == ".toml" and file.name[0] != ".")


def is_shipped(folder: Path) -> bool:
    return folder.parent == resources.SHIPPED_PACKS


def holds_only_parts(file: Path) -> bool:
    """A shipped file of the parts of cases or of rewards, which start-up does not wait for."""
    return is_shipped(file.parent) and file.name.startswith(("cases", "rewards"))


def sections_of(text: str) -> list[str]:
    """The text in pieces, a card each."""
    return _TABLE_HEADER.split(text)


@lru_cache(maxsize=_MOST_CARDS_KEPT)
def _parsed(section: str) -> bytes:
    """As bytes, so that each reader gets a copy of its own. A date is a `ValueError`."""
    import tomllib

    return marshal.dumps(tomllib.loads(section))


def _card_by_card(text: str) -> dict[str, Any]:
    """So that after an edit only that card is parsed. Empty unless the file is a plain run of cards."""
    table: dict[str, Any] = {}
    try:
        opening, *cards = (marshal.loads(_parsed(section)) for section in sections_of(text))
        for [(kind, found)] in (card.items() for card in cards):
            if opening or not isinstance(found, list):
                return {}
            table.setdefault(kind, []).extend(found)
    except _UNREADABLE:
        return {}
    return table


def read_tables(file: Path, *, keep_copy: bool = False) -> Iterator[dict[str, Any] | Problem]:
    """One table; after a syntax error, one for each card, so that only the broken card is lost."""
    try:
        source = file.read_bytes()
    except OSError as error:
        yield Problem(file, _("it cannot be read: {reason}").format(reason=error.strerror))
        return
    if table := parsed_files.recall(file, source):
        yield table
        return

    import tomllib

    try:
        text = source.decode() if is_shipped(file.parent) else decode(source)
    except UserError as error:
        yield Problem(file, str(error))
        return
    try:
        table = _card_by_card(text) or tomllib.loads(text)
        if keep_copy:
            parsed_files.keep(file, source, table)
        yield table
    except _UNREADABLE:
        lines_before = 0
        for section in sections_of(text):
            try:
                # Text copied from a web page has no-break spaces, which nobody can see to mend.
                yield tomllib.loads(section.replace("\N{NO-BREAK SPACE}", " "))
            except _UNREADABLE as error:
                yield _syntax_problem(file, section, lines_before, error)
            lines_before += section.count("\n")


def _syntax_problem(file: Path, section: str, lines_before: int, error: Exception) -> Problem:
    lines = section.rstrip("\n").split("\n")
    position = re.search(r"at line (\d+)", str(error))
    number = min(int(position[1]), len(lines)) if position else len(lines)
    name, field = _NAME_LINE.search(section), re.match(r"\s*([\w.]+)\s*=", lines[number - 1])
    reason = _("line {number} is not valid TOML: {line}").format(
        number=lines_before + number, line=lines[number - 1].strip()[:80]
    )
    return Problem(file, reason, name[1] if name else "", field[1] if field else "")
