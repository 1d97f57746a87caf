"""Writing the user's own packs. Only the cards that change are rewritten, so broken ones stay."""

import hashlib
import os
import re
import tomllib
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from vtt.engine.cards import BadField, Card, build_card
from vtt.engine.errors import UserError
from vtt.engine.names import name_keys, unused
from vtt.features.abilities.summons import summoned
from vtt.features.maps.card import MapCard
from vtt.games import GAMES
from vtt.packs import adventure_sources, card_files, card_text
from vtt.packs.adventure_sources import Typed
from vtt.packs.card_text import Edit
from vtt.packs.library import Library
from vtt.packs.maps import notation
from vtt.packs.merging import as_it_is, merge
from vtt.packs.nesting import naming_summons, nested
from vtt.packs.pack_writing import Change, Files, commit, contents, sole_writer
from vtt.packs.packs import MANIFEST, PACK_FORMAT, Entry, Pack, address_of, default_id, pack_in
from vtt.packs.references import copy_of, key_of
from vtt.packs.spreadsheets.grid import Cancelled, Progress, unwatched
from vtt.platform import atomic, resources
from vtt.platform.file_names import windows_refuses
from vtt.platform.i18n import _, fold, localise, numbered_names

_SUFFIXES = {b"\x89PNG": ".png", b"\xff\xd8": ".jpg", b"GIF8": ".gif"}


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", fold(text)).strip("-")[:40].strip("-")


def file_slug(text: str, kind: str) -> str:
    stem = slug(text) or kind
    return f"{stem}-{kind}" if windows_refuses(stem) else stem


def folder_of(pack: Pack) -> Path:
    return resources.user_packs_dir() / pack.id


def own_pack(library: Library, name: str, system: str) -> Pack:
    """The user's pack of that name. A new one exists on disk only once something is saved in it."""
    name = " ".join(name.split())
    if not name:
        raise UserError(_("Give the pack a name."))
    for pack in library.packs:
        if pack.is_called(name):
            if not pack.own:
                message = _("“{pack}” comes with Gettone and cannot be changed. Choose another name.")
                raise UserError(message.format(pack=name))
            if pack.system != system:
                raise _of_the_other_game(name)
            return pack
    stem, taken = file_slug(name, "pack"), {pack.id for pack in library.packs}
    packs = (Pack(key, name, system, own=True) for key in numbered_names(stem, "{}-{}"))
    for pack in (pack for pack in packs if pack.id not in taken):
        # Another window may have made it since this one started.
        found = pack_in(folder_of(pack)) if os.path.lexists(folder_of(pack)) else pack
        if found and found.system == system and found.is_called(name):
            break
    assert found
    return found


def _of_the_other_game(name: str) -> UserError:
    return UserError(_("“{pack}” is a pack of the other game. Choose another name.").format(pack=name))


def cards_of(library: Library, pack: Pack) -> dict[str, Card]:
    return {key: entry.card for key, entry in library.held_in(pack).items()}


def save_cards(
    library: Library,
    pack: Pack,
    cards: Sequence[Card],
    stories: Typed | None = None,
    *,
    seen: Mapping[str, Card] | None = None,
    also: Callable[[Sequence[str]], Files] = lambda _ids: {},
    progress: Progress = unwatched,
) -> Change:
    """A card with the id of one in the pack replaces it; any other is added. Pictures are shelf keys.

    What has changed on disk since the cards were `seen` is kept. `also` gives more files, for the ids saved.
    If `progress` raises, the pack is left as it was.
    """
    seen = cards_of(library, pack) if seen is None else seen
    with sole_writer(folder_of(pack)):
        library.reload(folder_of(pack))
        _require_usable(library, pack)
        held, notes = cards_of(library, pack), list[str]()
        cards = [_up_to_date(card, seen.get(card.id), held.get(card.id), notes) for card in cards]
        files, ids = _files_with(library, pack, cards, stories or {}, held.keys() & seen.keys(), progress)
        files = {**files, **also(ids)}
        progress(0, 0)
        change = commit(library, folder_of(pack), files, ids)
        try:
            progress(1, 1)
        except Cancelled:
            change.undo()
            raise
    change.notes += notes
    return change


def _require_usable(library: Library, pack: Pack) -> None:
    """Its manifest may have changed since it was read."""
    for problem in library.problems:
        if problem.file == folder_of(pack) / MANIFEST and pack.id not in (one.id for one in library.packs):
            raise UserError(str(problem))
    if any(one.id == pack.id and one.system != pack.system for one in library.packs):
        raise _of_the_other_game(localise(pack.name))


def _up_to_date(card: Card, seen: Card | None, held: Card | None, notes: list[str]) -> Card:
    """With what others have changed in it; or, where both changed one thing, as a card beside theirs."""
    if seen is None or held in (None, seen) or card.kind == adventure_sources.KIND:
        return card
    assert held
    if held.kind == card.kind:
        card, clash = merge(as_it_is(seen).marks, as_it_is(card), as_it_is(held))
        if not clash:
            return card
    copy = copy_of(card.name)
    told = _("“{name}” was changed elsewhere meanwhile, so your version is beside it, as “{copy}”.")
    notes.append(told.format(name=localise(held.name), copy=copy))
    return replace(card, id="", name=copy)


def _files_with(
    library: Library,
    pack: Pack,
    cards: Sequence[Card],
    stories: Typed,
    replaceable: set[str],
    progress: Progress,
) -> tuple[Files, list[str]]:
    held = library.held_in(pack)
    stored = {entry.card.picture: entry.picture_file for entry in held.values() if entry.card.picture}
    maps = (entry.card for entry in held.values() if isinstance(entry.card, MapCard))
    images = {card.image_key: card.image for card in maps if card.image_key}
    taken, files, sections, ids = {*held, *_broken_ids(library, pack)}, dict[Path, bytes | None](), [], []
    edits: dict[str, Edit] = {}
    # A new card can be referred to only if it keeps its id.
    known = {key: entry.card for key, entry in held.items()}
    known |= {
        card.id: card
        for card in cards
        if card.id in replaceable or (card.id.startswith(f"{pack.id}/") and card.id not in taken)
    }
    for done, card in enumerate(cards):
        progress(done, len(cards))
        card_id = card.id if card.id in replaceable else _new_id(pack, card, taken)
        taken.add(card_id)
        ids.append(card_id)
        if card.picture and card.picture not in stored and (data := library.pictures.read(card.picture)):
            stored[card.picture] = _picture_name(card, data)
            files[folder_of(pack) / stored[card.picture]] = data
        # A picture that the pack names but lacks keeps its line, for when the file turns up.
        lacking = held[card_id].picture_file if card_id in held and not held[card_id].card.picture else ""
        picture = stored.get(card.picture, lacking)
        if card.kind == adventure_sources.KIND:
            typed = stories.get(card.id) or _as_typed(library, card)
            fields = _pictured(typed | {"id": card_id.partition("/")[2]}, picture)
            for name, key in adventure_sources.sounds_of(card).items():
                if data := library.pictures.read(key):
                    files[folder_of(pack) / name] = data
        elif isinstance(card, MapCard):
            image = images.get(card.image_key, card.image)
            if card.image_key not in images and (data := library.pictures.read(card.image_key)):
                image = images[card.image_key] = _picture_name(card, data)
                files[folder_of(pack) / image] = data
            card = replace(card, image=image)
            local = notation.with_pinned(card, lambda _field, key: key.removeprefix(f"{pack.id}/"))
            fields = notation.as_typed(_fields(pack, local, card_id, picture, known), image)
        else:
            fields = _fields(pack, card, card_id, picture, known)
        if card_id in held:
            edits[card_id] = partial(
                card_text.updated, card.kind, fields, _unchanged(held[card_id].card, card)
            )
        else:
            sections.append(card_text.written(card.kind, fields))
    rewritten = _rewritten(held, _pinning(held, cards, edits))
    if sections:
        # Before the other card files, which may come to name these cards.
        file = folder_of(pack) / "cards.toml"
        before = rewritten.pop(file, None) or contents(file) or b""
        files[file] = "\n".join(
            filter(None, [card_files.decode(before).rstrip("\n") + "\n" * bool(before), *sections])
        ).encode()
    if not (folder_of(pack) / MANIFEST).exists():
        manifest = {"format": PACK_FORMAT, "system": pack.system, "name": pack.name}
        files[folder_of(pack) / MANIFEST] = tomli_w.dumps(manifest).encode()
    return files | rewritten, ids


def _unchanged(old: Card, new: Card) -> list[str]:
    """Its id is always written, since a new name must not change it."""
    if type(old) is not type(new) or new.kind == adventure_sources.KIND:
        return []
    return [
        name for name in new.__struct_fields__ if name != "id" and getattr(old, name) == getattr(new, name)
    ]


def _pinning(
    held: Mapping[str, Entry], saved: Sequence[Card], edits: Mapping[str, Edit]
) -> dict[str, list[Edit]]:
    """Where a name is about to go, or to come twice, the cards that use it get the id first."""
    moving: set[str] = set()
    for card in saved:
        moving |= name_keys(card.name) ^ (name_keys(held[card.id].card.name) if card.id in held else set())
    moving = set(map(fold, moving))
    steps: dict[str, list[Edit]] = {
        key: [partial(card_text.pinned, stale)]
        for key, entry in held.items()
        if (stale := [one for one in entry.references if fold(one.name) in moving])
    }
    return steps | {key: [*steps.get(key, ()), edit] for key, edit in edits.items()}


def _broken_ids(library: Library, pack: Pack) -> set[str]:
    """A card that does not load keeps its id, for when it is mended."""
    files = {problem.file for problem in library.problems if problem.file.parent == folder_of(pack)}
    sections = (section for file in files if file.is_file() for section in _sections_in(file))
    return {f"{pack.id}/{_read_from(section, _typed_id)}" for section in sections}


def _sections_in(file: Path) -> list[str]:
    with suppress(UserError):
        return card_files.sections_of(card_files.decode(contents(file) or b""))
    return []


def delete_cards(library: Library, pack: Pack, ids: Iterable[str]) -> Change:
    """Their pictures stay in the pack's folder. A card that refers to one of them gets a copy of its own."""
    with sole_writer(folder_of(pack)):
        library.reload(folder_of(pack))
        held = cards_of(library, pack)
        return _delete(library, pack, [key for key in ids if key in held])


def _delete(library: Library, pack: Pack, ids: Sequence[str]) -> Change:
    held = library.held_in(pack)
    gone: dict[str, list[Edit]] = {key: [card_text.removed] for key in ids}
    known = {key: entry.card for key, entry in held.items() if key not in gone}
    copies = {
        key: [_copying(held[key], known)]
        for key, card in known.items()
        if card.kind != adventure_sources.KIND
        and any(
            inner.id in gone for inner in (*(one for _name, _position, one in nested(card)), *summoned(card))
        )
    }
    # The files that only refer to them go first.
    change = commit(library, folder_of(pack), _rewritten(held, copies) | _rewritten(held, copies | gone), ids)
    # An adventure names its cards, and no longer loads without one of them.
    left = {entry.card.id for entry in library.entries}
    if broken := next(
        (card for key, card in known.items() if key not in left and card.kind == adventure_sources.KIND), None
    ):
        change.undo()
        raise UserError(
            _("The adventure “{name}” needs that card. Nothing has changed.").format(
                name=localise(broken.name)
            )
        )
    return change


def delete_pack(library: Library, pack: Pack) -> Change:
    """It is only moved, to a folder that the library does not read."""
    folder = folder_of(pack)
    binned = resources.user_packs_dir() / ".deleted" / f"{pack.id}-{uuid.uuid4().hex[:8]}"

    def move(source: Path, target: Path) -> None:
        atomic.make_folder(target.parent)
        atomic.move(source, target)

    return Change(library, folder, lambda: move(folder, binned), lambda: move(binned, folder))


def with_encounters_as_they_are(library: Library, pack: Pack) -> Files:
    """The files that hold an older copy of another pack's card, as they would be written today."""
    known, outdated = cards_of(library, pack), library.outdated(pack)
    held = {one.card.id: one for one in outdated}
    return _rewritten(held, {key: [_copying(entry, known)] for key, entry in held.items()})


def _copying(entry: Entry, known: Mapping[str, Card]) -> Edit:
    """Writes out the cards that it holds, as they are."""
    card = entry.card
    fields = _fields(entry.pack, card, card.id, entry.picture_file, known)
    unchanged = set(_unchanged(card, card)) - {name for name, _position, _inner in nested(card)}
    unchanged -= {name for name in unchanged if summoned(getattr(card, name))}
    return partial(card_text.updated, card.kind, fields, unchanged)


def _as_typed(library: Library, story: Card) -> dict[str, Any]:
    for pack in (entry.pack for entry in library.entries if entry.card.id == story.id):
        if fields := adventure_sources.typed_stories(pack.folder).get(story.id):
            return fields
    raise UserError(_("The file of the adventure “{name}” was not found.").format(name=localise(story.name)))


def _new_id(pack: Pack, card: Card, taken: set[str]) -> str:
    """A card from an exported pack keeps its id, which other cards may refer to."""
    own = card.id.removeprefix(f"{pack.id}/") if card.id.startswith(f"{pack.id}/") else ""
    stem = f"{pack.id}/{own or default_id(card.kind, card.name, getattr(card, 'card', ''))}"
    return unused(stem, taken)


def _picture_name(card: Card, data: bytes) -> str:
    suffix = next((suffix for magic, suffix in _SUFFIXES.items() if data.startswith(magic)), ".webp")
    return f"pictures/{slug(localise(card.name)) or 'card'}-{hashlib.sha256(data).hexdigest()[:8]}{suffix}"


def _readable(value: Any) -> Any:
    """Without empty fields, or the pictures of nested cards, whose keys mean nothing in a file."""
    if isinstance(value, dict):
        return {
            key: _readable(part)
            for key, part in value.items()
            if part not in ("", (), []) and key != "picture"
        }
    return [_readable(part) for part in value] if isinstance(value, list | tuple) else value


def _takes_ids(pack: Pack, kind: str, field: str) -> bool:
    asked: list[object] = []
    with suppress(BadField):
        GAMES[pack.system].link(kind, {field: ["?"]}, lambda *reference: asked.append(reference))
    return bool(asked)


def _refer(pack: Pack, card: Card, fields: dict[str, Any], known: Mapping[str, Card]) -> None:
    """A nested card keeps its picture by naming the pack's own card, where the game allows it."""
    for name, position, inner in nested(card):
        if inner.picture and known.get(inner.id) == inner and _takes_ids(pack, card.kind, name):
            key, whole = key_of(inner), getattr(card, name)[position] is inner
            fields[name][position] = key if whole else fields[name][position] | {"card": key}


def _fields(pack: Pack, card: Card, card_id: str, picture: str, known: Mapping[str, Card]) -> dict[str, Any]:
    fields = _readable(
        msgspec.to_builtins(replace(naming_summons(card, known), id=card_id.partition("/")[2]))
    )
    try:
        build_card(type(card), fields)
    except BadField as bad:
        raise UserError(f"{localise(card.name)}, {bad}") from None
    _refer(pack, card, fields, known)
    return _pictured(fields, picture)


def _pictured(fields: dict[str, Any], picture: str) -> dict[str, Any]:
    fields = {name: value for name, value in fields.items() if name not in ("kind", "picture")}
    return fields | ({"picture": picture} if picture else {})


def _read_from(section: str, mark: Callable[[str, dict[str, Any]], str]) -> str:
    """What `mark` makes of its kind and fields. Empty if it is no card."""
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
        [(kind, found)] = tomllib.loads(section.replace("\N{NO-BREAK SPACE}", " ")).items()
        return mark(kind, found[0] if isinstance(found, list) else found)
    return ""


def _typed_id(kind: str, fields: dict[str, Any]) -> str:
    return str(fields.get("id") or default_id(kind, fields["name"], fields.get("card", "")))


def _rewritten(held: Mapping[str, Entry], edits: Mapping[str, Sequence[Edit]]) -> dict[Path, bytes | None]:
    """The files in which those cards stand, with the edits made."""
    files: dict[Path, bytes | None] = {}
    for file in sorted({held[key].file for key in edits}):
        waiting = {held[key].address: key for key in edits if held[key].file == file}
        sections = _sections_in(file)
        # Parsing is slow, so it begins where one card's name is written.
        name = localise(held[next(iter(waiting.values()))].card.name)
        for position, text in sorted(enumerate(sections), key=lambda one: name not in one[1]):
            if waiting and (key := waiting.pop(_read_from(text, address_of), "")):
                sections[position] = reduce(lambda lines, edit: edit(lines), edits[key], text)
        for key in waiting.values():
            message = _(
                "“{card}” is no longer where it was in {folder}. Restart Gettone to read the pack again."
            )
            raise UserError(message.format(card=key, folder=file.parent))
        files[file] = "".join(sections).encode()
    return files
