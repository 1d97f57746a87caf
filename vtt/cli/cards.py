"""The `vtt cards` commands."""

import json
import sys
from argparse import Namespace

from vtt.display import Back, Front
from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.packs.packs import Entry
from vtt.platform.i18n import _, fold, localise, spellings


def _library() -> Library:
    library = Library()
    for problem in library.problems:
        print(f"vtt: {problem}", file=sys.stderr)
    return library


def _two_sided(entries: list[Entry]) -> list[tuple[Entry, Back]]:
    return [(entry, back) for entry in entries if (back := GAMES[entry.pack.system].back(entry.card))]


def _flat(entry: Entry) -> dict[str, object]:
    pack, card = entry.pack, entry.card
    identity = {"name": "", "pack": localise(pack.name), "system": pack.system, "kind": card.kind}
    return identity | GAMES[pack.system].flat_fields(card) | {"picture": entry.picture_file}


def list_cards(arguments: Namespace) -> int:
    library = _library()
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
    library, wanted = _library(), fold(arguments.name)
    for entry, back in _two_sided(library.in_pack(arguments.pack)):
        card = entry.card
        if wanted in (*spellings(card.name), fold(card.id), fold(card.id.partition("/")[2])):
            from vtt.qt.export import save_card_picture

            face = back if arguments.side == "back" else Front(localise(card.name), card.picture)
            save_card_picture(face, entry.pack.system, library.pictures.read, arguments.output)
            return 0
    raise UserError(
        _("The pack “{pack}” has no card “{name}”.").format(pack=arguments.pack, name=arguments.name)
    )
