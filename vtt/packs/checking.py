"""Every problem in a pack: those met on loading it, and those that would show only in play."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vtt.engine.errors import UserError
from vtt.engine.names import suggesting
from vtt.features.adventure.cards import PersonCard
from vtt.features.adventure.format import KINDS_NAMED, Story
from vtt.features.oracle.model import OracleTable
from vtt.packs.card_files import Problem, unopened
from vtt.packs.case_parts import problems_of_parts
from vtt.packs.library import Library
from vtt.packs.packs import Entry, PackReader
from vtt.packs.references import Directory, key_of, nearest_card
from vtt.packs.rewards import problems_of_rewards
from vtt.packs.sounds import read_sound
from vtt.platform.i18n import _, localise


def _besides_cards(library: Library, folder: Path, system: str, entries: list[Entry]) -> list[Problem]:
    own = [one.card for one in entries]
    return problems_of_parts(library, folder, system, own) + problems_of_rewards(library, folder, system, own)


def every_problem(library: Library) -> list[Problem]:
    own = [one for one in library.entries if one.pack.own]
    problems = library.problems + list(_latent(library, own))
    for pack in (one for one in library.packs if one.own):
        problems += _besides_cards(library, pack.folder, pack.system, library.entries_of(pack))
    return problems


def check_pack(library: Library, folder: Path) -> tuple[list[Entry], list[Problem]]:
    """The cards that load, and the problems, file by file."""
    reader = PackReader(folder, library.pictures)
    try:
        entries = reader.read()
    except OSError as error:
        raise unopened(folder, error) from None
    problems = [*reader.problems, *_latent(library, entries)]
    if reader.pack:
        problems += _besides_cards(library, folder, reader.pack.system, entries)
    return entries, sorted(problems, key=lambda one: one.file)


def _of_an_evening(library: Library, entry: Entry, own: Directory) -> Iterator[Problem]:
    card, name, kinds = entry.card, localise(entry.card.name), KINDS_NAMED["fights_as"]
    if isinstance(card, PersonCard) and card.fights_as:
        places = [own, Directory(library.shipped(entry.pack.system))]
        if not any(place.matches(card.fights_as, kinds, loosely=True) for place in places):
            reason = _("the pack has no card with the id or name “{id}”").format(id=card.fights_as)
            reason = suggesting(reason, nearest_card(card.fights_as, places, kinds))
            yield Problem(entry.file, reason, name, "fights_as")
    sounds = (scene.sound for scene in card.scenes) if isinstance(card, Story) else ()
    for file in dict.fromkeys(sound.file for sound in sounds if sound and sound.key):
        try:
            read_sound(entry.file.parent / file.replace("\\", "/"))
        except UserError as error:
            yield Problem(entry.file, str(error).rstrip("."), name, "sound")


def _latent(library: Library, entries: Sequence[Entry]) -> Iterator[Problem]:
    # Pillow is not needed until now, so it stays off the start-up path.
    from vtt.packs.maps.checking import problems_of_map
    from vtt.packs.pictures import portraits

    # A table may lead to one of any pack.
    tables = Directory(one.card for one in (*library.entries, *entries) if isinstance(one.card, OracleTable))
    keys, own = set(map(key_of, tables.cards)), Directory(one.card for one in entries)
    for entry in entries:
        card, name = entry.card, localise(entry.card.name)
        try:
            if card.picture:
                portraits.require_whole(entry.file.parent / entry.picture_file.replace("\\", "/"))
        except UserError as error:
            yield Problem(entry.file, str(error).rstrip("."), name, "picture")
        yield from _of_an_evening(library, entry, own)
        if card.kind == "map":
            yield from problems_of_map(entry, {one.card.id for one in (*library.entries, *entries)})
        for number, prompt in enumerate(card.entries if isinstance(card, OracleTable) else (), start=1):
            links = [
                *(("then", key) for key in prompt.then),
                *(("blanks", key) for key in prompt.blanks.values()),
            ]
            for field, key in links:
                # A name that several of the pack's own tables have was reported on loading.
                if key in keys or len(own.matches(key, ["oracle"], loosely=True)) > 1:
                    continue
                reason = _("no table has the id or name “{name}”").format(name=key)
                meant = nearest_card(key, [tables])
                # Another pack's table goes only by its id.
                meant = next(map(key_of, tables.matches(meant, (), loosely=False)), meant)
                yield Problem(entry.file, suggesting(reason, meant), name, f"entries[{number}].{field}")
