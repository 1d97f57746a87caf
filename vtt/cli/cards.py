"""The `vtt cards` commands."""

import json
from argparse import Namespace
from pathlib import Path

from vtt.cli.problems import checked_library
from vtt.display import Back
from vtt.engine.cards import BadField
from vtt.engine.errors import UserError
from vtt.features.maps.card import MapCard, map_fields
from vtt.features.table.figures import plain_front
from vtt.games import GAMES
from vtt.packs.checking import check_pack
from vtt.packs.library import Library
from vtt.packs.packs import MANIFEST, Entry
from vtt.packs.picture_folders import spaced
from vtt.packs.references import Directory, key_of, look_up
from vtt.platform import resources
from vtt.platform.i18n import _, fold, localise, ngettext


def _two_sided(entries: list[Entry]) -> list[tuple[Entry, Back]]:
    return [(entry, back) for entry in entries if (back := GAMES[entry.pack.system].back(entry.card))]


def _flat(entry: Entry) -> dict[str, object]:
    pack, card = entry.pack, entry.card
    identity = {"name": "", "pack": localise(pack.name), "system": pack.system, "kind": card.kind}
    fields = map_fields(card) if isinstance(card, MapCard) else GAMES[pack.system].flat_fields(card)
    return identity | fields | {"id": key_of(card), "picture": entry.picture_file}


def list_cards(arguments: Namespace) -> int:
    library = checked_library()
    entries = library.in_pack(arguments.pack) if arguments.pack else library.entries
    rows = [
        _flat(entry) for entry, _back in _two_sided(entries) if arguments.system in (None, entry.pack.system)
    ]
    if arguments.json:
        print(json.dumps(rows, ensure_ascii=False, indent=2))
    else:
        for row in rows:
            print("{pack}\t{kind}\t{name}".format_map(row))
    return 0


def render(arguments: Namespace) -> int:
    library = checked_library()
    faces = {entry.card.id: (entry, back) for entry, back in _two_sided(library.in_pack(arguments.pack))}
    cards = Directory(entry.card for entry, _back in faces.values())
    try:
        card = faces[arguments.name][0].card if arguments.name in faces else look_up(arguments.name, [cards])
    except BadField as bad:
        raise UserError(f"{bad.problem}.") from None
    if card is None:
        message = _("The pack “{pack}” has no card “{name}”.")
        raise UserError(message.format(pack=arguments.pack, name=arguments.name))

    from vtt.qt.export import save_card_picture

    entry, back = faces[card.id]
    face = back if arguments.side == "back" else plain_front(card)
    save_card_picture(face, entry.pack.system, library.pictures.read, arguments.output)
    return 0


def _folder_named(library: Library, typed: str) -> Path:
    """Also of a pack whose manifest is broken, or that lies anywhere else."""
    own = resources.user_packs_dir()
    for pack in library.packs:
        if pack.is_called(typed):
            return pack.folder
    broken = [one for one in own.glob("[!.]*/") if spaced(fold(one.name)) == spaced(fold(typed))]
    if not broken and not (Path(typed) / MANIFEST).is_file():
        # It refuses, and names the packs that there are.
        library.in_pack(typed)
    return broken[0] if broken else Path(typed).resolve()


def check(arguments: Namespace) -> int:
    library = Library()
    entries, problems = check_pack(library, _folder_named(library, arguments.pack))
    for problem in problems:
        print(problem)
    cards = ngettext("{n} card", "{n} cards", len(entries)).format(n=len(entries))
    count = ngettext("{n} problem", "{n} problems", len(problems)).format(n=len(problems))
    print(_("{cards} read, {problems}.").format(cards=cards, problems=count))
    return 1 if problems else 0
