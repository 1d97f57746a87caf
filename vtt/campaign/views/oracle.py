"""What the oracle's panel shows, and what it sends."""

import re
import zlib
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from vtt.campaign.access import Access
from vtt.campaign.journal.episodes import opening_words
from vtt.campaign.journal.notes import MOST_PROGRESS, SORTS, Clock, Named, Person, Place, Thread
from vtt.features.oracle.folders import Cabinet, identity
from vtt.features.oracle.loose_ends import Sort
from vtt.features.oracle.model import (
    NEXT_SCENE,
    Answer,
    AskOracle,
    DrawPrompt,
    Likelihood,
    OracleEvent,
    OracleTable,
    Role,
    Strand,
)
from vtt.features.oracle.rules import linked_to
from vtt.features.oracle.strands import draws_on_story
from vtt.platform.i18n import localise

# How far back the last answer is looked for. An older one is in the journal.
_STEPS_REMEMBERED = 40
_LONGEST_NAME = 60
# Not after a title or an initial, such as “Dr.”, nor after the quoted name of a thread.
_END_OF_CLAUSE = re.compile(r"\n|(?<![”»])[,;:] |(?<=\w{5})\. |\.$|(?<=[?!]) ")


def chances(at: Access, likelihood: Likelihood) -> dict[Answer, Fraction]:
    assert at.game.oracle
    return at.game.oracle.scale.chances(likelihood, at.game.oracle.possible(at.state))


def said_in(events: Sequence[Any]) -> list[OracleEvent]:
    return [event for event in events if isinstance(event, OracleEvent)]


def last_said(at: Access) -> list[OracleEvent]:
    return next(filter(None, map(said_in, at.recent(_STEPS_REMEMBERED))), [])


def _in_use(at: Access) -> tuple[dict[str, OracleTable], str]:
    """By identity, with that of the next scene's. A copy of a shipped table takes its place."""
    tables = at.cards(OracleTable)
    next_scene = next((identity(one) for one in reversed(tables) if one.key == NEXT_SCENE), "")
    return {identity(one): one for one in tables}, next_scene


def cabinet(at: Access) -> tuple[Cabinet, OracleTable | None]:
    """The tables to list, and the one that has a button instead."""
    tables, next_scene = _in_use(at)
    apart = tables.pop(next_scene, None)
    packs = {pack.id: localise(pack.name) for pack in at.library.packs if pack.own}
    return Cabinet(list(tables.values()), packs), apart


def _linked(at: Access, table: OracleTable) -> tuple[OracleTable, ...]:
    in_use, found = _in_use(at)[0], linked_to(table, at.cards(OracleTable))
    # Under the id that the entries know it by.
    copies = (replace(in_use[identity(one)], id=one.id) for one in found)
    return linked_to(table, [*at.cards(OracleTable), *copies])


def _strands(at: Access, tables: Sequence[OracleTable]) -> tuple[Strand, ...]:
    if not draws_on_story([entry.text for table in tables for entry in table.entries]):
        return ()
    notes = at.notebook()
    open_threads = (thread for thread in notes.all(Thread) if not thread.closed)
    listed: list[tuple[Role, Named]] = [
        ("climax" if thread.progress == MOST_PROGRESS else "thread", thread) for thread in open_threads
    ]
    listed += (("person", one) for one in notes.all(Person))
    listed += (("place", one) for one in notes.all(Place))
    listed += (("clock", one) for one in notes.all(Clock) if not one.full)
    return tuple(Strand(role, note.name, note.place, note.private) for role, note in listed)


def asking(at: Access, question: str, likelihood: Likelihood, aloud: bool) -> AskOracle:
    turns = next((one for one in reversed(at.cards(OracleTable)) if one.complications and one.entries), None)
    tables = (turns, *_linked(at, turns)) if turns else ()
    return AskOracle(question, likelihood, turns, tables[1:], aloud, _strands(at, tables))


def drawing(at: Access, table: OracleTable, question: str, aloud: bool) -> DrawPrompt:
    linked = _linked(at, table)
    return DrawPrompt(table, question, linked, aloud, _strands(at, (table, *linked)))


def _origin(given: str) -> str:
    return f"oracle:{zlib.crc32(given.encode(errors='replace')):x}"


def note_from(sort: Sort, given: str, *, private: bool) -> Named:
    """It goes by its first clause, and its notes have the whole."""
    name = opening_words(_END_OF_CLAUSE.split(given.strip(), 1)[0] or given, _LONGEST_NAME)
    text = "" if name == given.strip().removesuffix(".") else given
    return SORTS[sort](name=name, text=text, private=private, origin=_origin(given))


def kept_as(at: Access, given: Sequence[str]) -> list[set[Sort]]:
    """What each of these has already become."""
    notes = at.notebook()
    origins = {sort: {note.origin for note in notes.all(kind)} for sort, kind in SORTS.items() if given}
    return [{sort for sort in origins if _origin(one) in origins[sort]} for one in given]
