"""From a file or pasted text to tables in one of the user's packs."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from vtt.engine.errors import UserError
from vtt.features.oracle.model import OracleTable
from vtt.packs.card_files import decode
from vtt.packs.library import Library
from vtt.packs.oracles.datasworn import read_datasworn
from vtt.packs.oracles.drafts import Draft, tidy
from vtt.packs.oracles.lines import read_lines
from vtt.packs.oracles.sheets import read_sheet
from vtt.packs.packs import Pack
from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.delimited import read_delimited
from vtt.packs.spreadsheets.workbooks import read_workbook
from vtt.platform.i18n import _, fold, localise, spellings

SUFFIXES = (".txt", ".md", ".csv", ".tsv", ".xlsx", ".ods", ".json")

_MOST_BYTES = grid.MOST_MEGABYTES * 1024**2
_NOT_TEXT = re.compile(r"[\x00-\x08]|\A(?:%PDF|<\?xml|<!DOCTYPE|<html|\{\\rtf)")


def _contents(source: Path | str) -> bytes:
    if isinstance(source, str):
        return source[: _MOST_BYTES + 1].encode(errors="replace")
    with source.open("rb") as file:
        return file.read(_MOST_BYTES + 1)


def is_datasworn(path: Path) -> bool:
    try:
        return path.suffix.lower() == ".json" and '"datasworn_version"' in decode(_contents(path))
    except OSError:
        return False


def _drafts(data: bytes, name: str, suffix: str, progress: grid.Progress) -> list[Draft]:
    if len(data) > _MOST_BYTES:
        raise UserError(_("it is larger than {limit} MB").format(limit=grid.MOST_MEGABYTES))
    if data.startswith(b"PK\x03\x04"):
        sheets = [sheet for sheet in read_workbook(data, progress) if sheet.rows]
        return [
            one for sheet in sheets for one in read_sheet(sheet.rows, sheet.sheet if sheets[1:] else name)
        ]
    text = decode(data).lstrip("\ufeff").rstrip("\0")
    if _NOT_TEXT.search(text):
        raise UserError(_("it is not text, CSV, XLSX, ODS or Datasworn JSON"))
    if suffix == ".json" or re.match(r'\s*\{\s*"', text):
        return read_datasworn(text)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if len(lines) > grid.MOST_ROWS:
        raise grid.too_many_rows()
    if suffix in (".csv", ".tsv"):
        return read_sheet(read_delimited(text, progress).rows, name)
    # Cells copied from a spreadsheet have a tab in every line.
    if all("\t" in line for line in lines):
        return read_sheet(read_delimited(f"sep=\t\n{text}", progress).rows, name)
    return read_lines(text, name)


def read_oracles(source: Path | str, progress: grid.Progress = grid.unwatched) -> list[Draft]:
    """A table with no title is named after its file; a pasted one has no name yet."""
    name, suffix = ("", "") if isinstance(source, str) else (source.stem, source.suffix.lower())
    name = tidy(name.replace("_", " "))
    try:
        if not (drafts := _drafts(_contents(source), name[:1].upper() + name[1:], suffix, progress)):
            raise UserError(_("it has no entries"))
    except (OSError, UserError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        if isinstance(source, str):
            message = _("What was pasted cannot be imported: {reason}.")
            raise UserError(message.format(reason=reason)) from None
        message = _("{file} cannot be imported: {reason}.")
        raise UserError(message.format(file=source.name or source, reason=reason)) from None
    seen = Counter[str]()
    for position, draft in enumerate(drafts):
        title = localise(draft.table.name) or name
        seen[fold(title)] += 1
        title += f" {seen[fold(title)]}" if title and seen[fold(title)] > 1 else ""
        drafts[position] = replace(draft, table=replace(draft.table, name=title))
    return drafts


def placed(library: Library, pack: Pack, tables: Sequence[OracleTable]) -> list[OracleTable]:
    """With their ids in the pack. One that is there already, by its id or else its name, keeps its place."""
    cards = [entry.card for entry in library.entries if entry.pack == pack]
    held = {card.id: card for card in cards if isinstance(card, OracleTable)}
    named = {name: key for key, card in held.items() for name in spellings(card.name)}
    taken, found = {card.id for card in cards} - held.keys(), []
    for table in tables:
        name = fold(localise(table.name))
        key = f"{pack.id}/{table.id}" if table.id else named.get(name, f"{pack.id}/oracle-{name}")
        # An id stays with a table that has been renamed since.
        while key in taken or (not table.id and key in held and named.get(name) != key):
            key += "+"
        taken.add(key)
        if old := held.get(key):
            kept = {
                field: getattr(table, field) or getattr(old, field) for field in ("credit", "description")
            }
            table = replace(table, complications=old.complications, **kept)
        found.append(replace(table, id=key))
    return found
