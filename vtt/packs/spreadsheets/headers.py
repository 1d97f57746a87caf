"""Which rows of a sheet are headers, titles and totals, and the others' cells under one header."""

import re
from collections import Counter

from vtt.packs.spreadsheets.grid import HEADER_DEPTH, Row
from vtt.packs.spreadsheets.vocabulary import KIND, key, meanings, recognised
from vtt.platform.i18n import _

_TOTALS = {"total", "totals", "grandtotal", "totale", "totali", "totalecomplessivo"}
_NUMBER = re.compile(r"[-+−]?\d+")
_NAME = re.compile(r"(?i)n[ao]me\b")


def _is_header(cells: list[str], first: list[str]) -> bool:
    """For certain. A card may well be called “Mostro” or “Armatura”."""
    if cells == first:
        return True
    if any(map(_NUMBER.fullmatch, cells)):
        return False
    filled, known = [cell for cell in cells if cell], set(map(key, first))
    fields = [meanings(cell)[0] for cell in filled]
    alike = sum(bool(meant) or key(cell) in known for cell, meant in zip(filled, fields, strict=True))
    if any(_NAME.match(cell) and "name" in meant for cell, meant in zip(filled, fields, strict=True)):
        return alike > 1 or (len(filled) > 1 and bool(first) and bool(_NAME.match(filled[0])))
    others = sum(bool(meant.keys() - {"name", KIND}) for meant in fields)
    named = any("name" in meant for meant in fields)
    return len(filled) > 1 and (
        set(map(key, filled)) <= known or (named and others > 1 and alike == len(filled))
    )


def header_position(rows: list[Row], known: set[str]) -> int | None:
    top = [row.cells for row in rows[:HEADER_DEPTH]]
    widths = Counter(map(len, top))
    usual = max(widths, key=lambda width: (widths[width], width))
    for position, cells in enumerate(top):
        # A row with numbers in it is a card, however it is named, and the header cannot be below it.
        numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
        if numbers and len(cells) >= usual and recognised(cells) <= numbers:
            top = top[:position]
            break
    scores = [recognised(cells) + sum(key(cell) in known for cell in cells) for cells in top]
    if any(scores):
        best = max(range(len(top)), key=lambda at: (scores[at], len(top[at]) >= usual))
        return next((at for at in range(best - 1) if _is_header(top[at], [])), best)
    return next((position for position, cells in enumerate(top) if len(cells) >= usual), None)


def without_total(rows: list[Row], notes: list[str]) -> list[Row]:
    if len(rows) > 1 and key(next(filter(None, rows[-1].cells))) in _TOTALS:
        notes.append(_("Row {row} is taken for a total, and is not imported.").format(row=rows[-1].number))
        return rows[:-1]
    return rows


def _title_note(row: Row) -> str:
    return _("Row {row} is taken for a title, and is not imported.").format(row=row.number)


def _blocks(header: Row, rows: list[Row], notes: list[str]) -> list[tuple[Row, list[Row]]]:
    """Tables joined end to end, each with its own header."""
    blocks = [(header, list[Row]())]
    for row in rows:
        above, body = blocks[-1]
        alone = sum(map(bool, row.cells)) == 1
        if _is_header(row.cells, header.cells):
            apart = body and body[-1].number - (body[-2] if body[1:] else above).number > 1
            if apart and sum(map(bool, body[-1].cells)) == 1 < len(row.cells):
                notes.append(_title_note(body.pop()))
            if row.cells != above.cells:
                notes.append(_("Row {row} is the header of the rows under it.").format(row=row.number))
            blocks.append((row, []))
        elif alone and any(sum(map(bool, above.cells[span.start : span.stop])) > 1 for span in row.spans):
            notes.append(_title_note(row))
        else:
            body.append(row)
    return [(above, without_total(body, notes)) for above, body in blocks if body]


def _columns(header: list[str], headers: list[str]) -> list[int]:
    """Where each of its columns is among `headers`, which gain those that they lack."""
    places: dict[int, int] = {}
    for sense in (key, _sense):
        for column, cell in enumerate(header):
            free = (
                at
                for at, other in enumerate(headers)
                if at not in places.values() and sense(cell) == sense(other)
            )
            if column not in places and (place := next(free, None)) is not None:
                places[column] = place
    for column, cell in enumerate(header):
        if column not in places:
            places[column] = len(headers)
            headers.append(cell)
    return [places[column] for column in range(len(header))]


def _sense(header: str) -> str:
    """The same for `PF` and `HP`."""
    fields, language = meanings(header)
    return " ".join([*sorted(fields), language]) if fields else key(header)


def under_one_header(header: Row, rows: list[Row], notes: list[str]) -> tuple[list[str], list[Row]]:
    """A row's cells beyond its own header come after all the columns."""
    headers: list[str] = []
    blocks = [(above, _columns(above.cells, headers), body) for above, body in _blocks(header, rows, notes)]
    aligned = []
    for above, places, body in blocks:
        for row in body:
            cells = [""] * len(headers) + row.cells[len(places) :]
            for place, cell in zip(places, row.cells, strict=False):
                cells[place] = cell
            for span in row.spans:
                for column in filter(above.cell, span[: len(places)]):
                    cells[places[column]] = row.cell(span.start)
            aligned.append(Row(row.number, cells))
    return headers, aligned
