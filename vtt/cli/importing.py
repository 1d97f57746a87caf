"""`vtt cards import`."""

import sys
from argparse import Namespace

from vtt.cli.problems import warn
from vtt.engine.errors import UserError
from vtt.features.maps.card import SUFFIXES
from vtt.games import GAMES
from vtt.packs.archives import plan_archive
from vtt.packs.library import Library
from vtt.packs.oracles.importing import is_datasworn, read_oracles
from vtt.packs.oracles.placing import clashes, placed, with_needed
from vtt.packs.reimporting import Import
from vtt.packs.spreadsheets.columns import DEFAULT_KIND, mapping_from
from vtt.packs.spreadsheets.plan import plan_import
from vtt.packs.spreadsheets.sources import Table, read_tables
from vtt.packs.spreadsheets.vocabulary import kind_named
from vtt.packs.user_packs import own_pack
from vtt.platform.i18n import _, fold, localise, ngettext

_MAP_WORDS = ("map", "mappa")
_ORACLE_WORDS = ("oracle", "oracles", "oracolo", "oracoli")


def import_cards(arguments: Namespace) -> int:
    if arguments.file.suffix.lower() == ".zip":
        return _archive(Library(), arguments)
    if arguments.file.suffix.lower() in SUFFIXES or fold(arguments.kind or "") in _MAP_WORDS:
        return _map(Library(), arguments)
    oracles = fold(arguments.kind or "") in _ORACLE_WORDS or is_datasworn(arguments.file)
    return (_oracles if oracles else _table)(Library(), arguments)


def _oracles(library: Library, arguments: Namespace) -> int:
    if arguments.map:
        raise UserError(_("--map is for cards, not for oracle tables."))
    pack, wanted = own_pack(library, arguments.pack, arguments.system), fold(arguments.sheet or "")
    found = read_oracles(arguments.file)
    if not (drafts := [one for one in found if wanted in fold(localise(one.table.name))]):
        raise UserError(_("No table has “{text}” in its name.").format(text=arguments.sheet))
    sound, refused = [], False
    for draft in drafts:
        name = localise(draft.table.name)
        if draft.doubtful and not wanted:
            message = _("“{name}” may not be a random table, and is left out. --sheet takes it.")
            print(message.format(name=name), *draft.notes, sep="\t")
        elif refusal := draft.refusal():
            print(f"vtt: {refusal}", *draft.notes, sep="\t", file=sys.stderr)
            refused = True
        else:
            sound.append(draft.table)
            print(name, draft.table.layout()[0], len(draft.table.entries), *draft.notes, sep="\t")
    sound = with_needed(sound, found)
    for line in () if arguments.replace else clashes(library, pack, sound):
        print(line)
    outcome = Import(library, pack, placed(library, pack, sound, replacing=arguments.replace), "oracle")
    saved = _carry_out(outcome, arguments, possible=bool(sound))
    updated = len(outcome.rewritten(replacing=arguments.replace))
    count = ngettext("{n} table", "{n} tables", len(sound)).format(n=len(sound))
    changes = _("new: {new}, updated: {updated}").format(new=len(outcome.new), updated=updated)
    print(_summary(saved).format(count=count, pack=localise(pack.name), changes=changes))
    return 1 if refused or not sound else 0


def _carry_out(outcome: Import, arguments: Namespace, *, possible: bool = True) -> bool:
    """Whether it was saved."""
    lines = outcome.statements(replacing=arguments.replace)
    if lines and not arguments.replace:
        lines.append(_("--replace takes the file’s version of these."))
    if saving := possible and not arguments.dry_run:
        lines += outcome.save(replacing=arguments.replace).notes
    for line in lines:
        print(line)
    return saving


def _summary(saved: bool) -> str:
    if saved:
        return _("Imported {count} into “{pack}”: {changes}.")
    return _("{count} can be imported into “{pack}”: {changes}. Nothing has changed.")


def _take_whole(outcome: Import, arguments: Namespace) -> None:
    summary, changes = _summary(_carry_out(outcome, arguments)), outcome.changes(replacing=arguments.replace)
    print(summary.format(count=arguments.file.name, pack=arguments.pack, changes=changes))


def _archive(library: Library, arguments: Namespace) -> int:
    if arguments.map or arguments.kind or arguments.sheet:
        raise UserError(_("--map, --kind and --sheet are for tables, not for archives."))
    outcome, problems = plan_archive(library, arguments.file, arguments.pack, arguments.system)
    warn(*problems)
    _take_whole(outcome, arguments)
    return 1 if problems else 0


def _map(library: Library, arguments: Namespace) -> int:
    from vtt.packs.maps.importing import plan_map

    if arguments.map or arguments.sheet or fold(arguments.kind or "map") not in _MAP_WORDS:
        raise UserError(_("--map, --kind and --sheet are for tables, not for maps."))
    _take_whole(plan_map(library, arguments.system, arguments.pack, arguments.file), arguments)
    return 0


def _pair(typed: str) -> tuple[str, str]:
    column, sign, field = typed.rpartition("=")
    if not sign:
        raise UserError(_("--map takes COLUMN=FIELD, not “{text}”.").format(text=typed))
    return column, field


def _kind(arguments: Namespace) -> str:
    kind, kinds = kind_named(arguments.kind or DEFAULT_KIND), GAMES[arguments.system].card_types
    if kind not in kinds:
        message = _("This game has no kind “{kind}”. The kinds are: {known}.")
        raise UserError(message.format(kind=arguments.kind, known=", ".join(kinds)))
    return kind


def _sheet(tables: list[Table], wanted: str | None) -> Table:
    known = ", ".join(table.sheet for table in tables) or "-"
    if wanted is None:
        if len(tables) > 1:
            message = _("Only the sheet “{sheet}” is read. --sheet chooses among: {known}.")
            print(message.format(sheet=tables[0].sheet, known=known))
        return tables[0]
    for table in tables:
        if fold(table.sheet) == fold(wanted):
            return table
    raise UserError(
        _("There is no sheet “{sheet}”. The sheets are: {known}.").format(sheet=wanted, known=known)
    )


def _table(library: Library, arguments: Namespace) -> int:
    pack, kind = own_pack(library, arguments.pack, arguments.system), _kind(arguments)
    pairs = [_pair(typed) for typed in arguments.map]
    table = _sheet(read_tables(arguments.file, known=[column for column, _field in pairs]), arguments.sheet)
    mapping = mapping_from(table, pack.system, kind, pairs)
    if not any(target.partition(".")[0] == "name" for target in mapping):
        message = _("No column gives the cards’ names. Choose one with --map COLUMN=name among: {columns}.")
        raise UserError(message.format(columns=", ".join(table.headers)))
    plan = plan_import(library, pack, table, mapping, kind)
    warn(*plan.bad_cells, *plan.bad_pictures)
    read = ", ".join(f"{header} → {to}" for header, to in zip(table.headers, mapping, strict=True) if to)
    print(_("Columns: {columns}.").format(columns=read), *plan.statements(), sep="\n")
    saving = _carry_out(plan.outcome, arguments, possible=bool(plan.cards))
    changes = plan.changes(replacing=arguments.replace)
    print(_summary(saving).format(count=plan.count(), pack=localise(pack.name), changes=changes))
    return 1 if plan.bad_cells else 0
