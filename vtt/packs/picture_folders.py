"""Which card each picture of a folder is for, going by its name."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.engine.names import name_key, name_keys
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.packs.packs import Pack
from vtt.packs.pictures.store import FOREIGN_SUFFIXES
from vtt.platform.i18n import _, capital, fold, listed

SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff")
MOST_PICTURES = 5000


class Match(Struct, frozen=True):
    file: Path
    card: Card
    new: bool = False
    # An earlier picture is for the same card, so this one is left out.
    repeated: bool = False


def looks_like_a_picture(path: Path) -> bool:
    return path.suffix.lower() in (*SUFFIXES, *FOREIGN_SUFFIXES)


def pictures_in(paths: Sequence[Path]) -> list[Path]:
    """The files given, and the pictures in the folders given and in theirs."""
    found = list(islice((file for path in paths for file in _walk(path)), MOST_PICTURES + 1))
    if len(found) > MOST_PICTURES:
        raise UserError(_("There are more than {limit} pictures. Choose fewer.").format(limit=MOST_PICTURES))
    if not found:
        raise UserError(_("There are no pictures in {names}.").format(names=listed(paths)))
    return list(dict.fromkeys(found))


def _walk(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if name[0] != "." and name != "__MACOSX")
        files = (Path(folder, name) for name in sorted(names, key=fold) if name[0] != ".")
        yield from filter(looks_like_a_picture, files)


def spaced(name: str) -> str:
    return " ".join(re.sub(r"[_-]", " ", name).split())


def card_name(file: Path) -> str:
    # A name that is not in the system's encoding could not be written to the pack.
    stem = unicodedata.normalize("NFC", re.sub("[\ud800-\udfff]", "?", file.stem))
    return capital(spaced(stem) or stem.strip() or "?")


def match_pictures(library: Library, pack: Pack, files: Sequence[Path]) -> list[Match]:
    """A name in any language will do. Of two cards with one name, a picture goes to that with a front."""
    system = GAMES[pack.system]
    named: dict[str, Card] = {}
    for card in (entry.card for entry in library.entries_of(pack)):
        for key in map(spaced, name_keys(card.name)):
            if key not in named or (system.back(card) and not system.back(named[key])):
                named[key] = card
    # A file may lack a name's accents, unless another file has them.
    claimed = {named[key].id for file in files if (key := name_key(card_name(file))) in named}
    loosely = {fold(key): card for key, card in named.items() if card.id not in claimed}
    matches, taken = [], set()
    for file in files:
        name = card_name(file)
        key = name_key(name)
        card = named.get(key) or loosely.get(fold(key)) or system.card_types["creature"](name=name)
        matches.append(Match(file, card, new=not card.id, repeated=(card.id or key) in taken))
        taken.add(card.id or key)
    return matches
