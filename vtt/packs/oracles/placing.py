"""Where imported tables go in a pack. One file's tables replace another's only when asked."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from vtt.engine.names import name_key, name_keys
from vtt.features.oracle.model import OracleTable
from vtt.packs.library import Library
from vtt.packs.oracles.drafts import Draft, key_for
from vtt.packs.packs import Pack
from vtt.packs.references import relinked
from vtt.packs.user_packs import cards_of
from vtt.platform.i18n import _, localise, numbered_names


def with_needed(chosen: Sequence[OracleTable], drafts: Sequence[Draft]) -> list[OracleTable]:
    """And the file's tables that fill their blanks."""
    tables, ids = list(chosen), {table.id for table in chosen}
    others = {draft.table.id: draft for draft in drafts if draft.table.id not in ids}
    for table in tables:
        keys = (key for entry in table.entries for key in entry.blanks.values())
        tables += [draft.table for key in keys if (draft := others.pop(key, None)) and not draft.problem()]
    return tables


def _is_same(old: OracleTable, new: OracleTable, *, alike: bool) -> bool:
    """Of two with one name or id. Where no file is on record, the id or most entries must be alike."""
    before, after = ([str(entry.text) for entry in table.entries] for table in (old, new))
    if old.source:
        # Unless all the file's tables are `alike`, its links may lead elsewhere.
        linked = any(entry.then or entry.blanks for entry in new.entries)
        return before == after and old.chances() == new.chances() and (alike or not linked)
    return bool(new.id) or len(set(before) & set(after)) * 2 > max(len(set(before)), len(set(after)))


def placed(
    library: Library, pack: Pack, tables: Sequence[OracleTable], *, replacing: bool = False
) -> list[OracleTable]:
    """With their ids in the pack. Each replaces its earlier self; or, if `replacing`, its namesake."""
    cards = cards_of(library, pack)
    held = {key: card for key, card in cards.items() if isinstance(card, OracleTable)}
    by_name = {name: card for card in held.values() for name in name_keys(card.name)}
    by_source = {card.source: card for card in reversed(held.values()) if card.source}
    returning = {old.id for table in tables if (old := by_source.get(table.source))}
    contents = {card.key: card.entries for card in held.values()}
    alike = all(contents.get(table.id or key_for(localise(table.name))) == table.entries for table in tables)
    found, moved = dict[str, OracleTable](), dict[str, str]()
    for table in tables:
        name = localise(table.name)
        key, old = table.id or key_for(name), by_source.get(table.source)
        namesake = held.get(f"{pack.id}/{key}") if table.id else by_name.get(name_key(name))
        if not old and namesake and namesake.id not in found and namesake.id not in returning:
            if _is_same(namesake, table, alike=alike):
                old, table = namesake, replace(table, source=namesake.source or table.source)
            elif replacing:
                old = namesake
        name = name and next(one for one in numbered_names(name) if by_name.get(name_key(one), old) is old)
        if old:
            kept = {
                field: getattr(table, field) or getattr(old, field) for field in ("credit", "description")
            }
            table = replace(table, complications=old.complications, **kept)
            # A mark alone is no change, and would pass for the user's edit where no import is on record.
            if replace(table, id=old.id, source=old.source) == old:
                table = old
        ids = (f"{pack.id}/{table.id or key_for(name)}{'+' * more}" for more in count())
        card_id = old.id if old else next(one for one in ids if one not in cards and one not in found)
        found[card_id] = replace(table, id=card_id, name=name)
        moved[key] = found[card_id].key
        by_name[name_key(name)] = old or found[card_id]
    return [relinked(table, lambda _field, key: moved.get(key, key)) for table in found.values()]


def clashes(library: Library, pack: Pack, tables: Sequence[OracleTable]) -> list[str]:
    """A line for each table that comes beside another of its name."""
    held, note = cards_of(library, pack), _("The pack has another “{name}”, so this one is “{other}”.")
    return [
        note.format(name=localise(table.name), other=localise(put.name))
        for table, put in zip(tables, placed(library, pack, tables), strict=True)
        if put.name != table.name and put.id not in held
    ]
