"""Writing the user's own packs. Only the cards that change are rewritten: comments and broken cards stay."""

import hashlib
import itertools
import os
import re
import tomllib
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from vtt import resources
from vtt.content import card_files, typed_stories
from vtt.content.library import Library
from vtt.content.nesting import nested
from vtt.content.packs import MANIFEST, PACK_FORMAT, Pack, default_id
from vtt.content.typed_stories import Typed
from vtt.core.cards import BadField, Card, build_card
from vtt.core.errors import UserError
from vtt.i18n import _, fold, localise, spellings
from vtt.systems import SYSTEMS

# Each file's new bytes; None for a file that should not exist.
Files = Mapping[Path, bytes | None]

_SUFFIXES = {b"\x89PNG": ".png", b"\xff\xd8": ".jpg", b"GIF8": ".gif"}


class Change:
    """What was done to a pack. `ids` are those of the cards saved or deleted, in order."""

    def __init__(
        self,
        library: Library,
        folder: Path,
        make: Callable[[], object],
        revert: Callable[[], object],
        ids: Iterable[str] = (),
    ) -> None:
        self._library, self._folder, self._make, self._revert = library, folder, make, revert
        self.ids = tuple(ids)
        self.redo()

    def undo(self) -> None:
        self._revert()
        self._library.reload(self._folder)

    def redo(self) -> None:
        self._make()
        self._library.reload(self._folder)


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", fold(text)).strip("-")[:40].strip("-")


def folder_of(pack: Pack) -> Path:
    return resources.user_packs_dir() / pack.id


def own_pack(library: Library, name: str, system: str) -> Pack:
    """The user's pack of that name. A new one exists on disk only once something is saved in it."""
    name = " ".join(name.split())
    if not name:
        raise UserError(_("Give the pack a name."))
    for pack in library.packs:
        if fold(name) in (fold(pack.id), *spellings(pack.name)):
            if not pack.own:
                raise UserError(
                    _("“{pack}” comes with Gettone and cannot be changed. Choose another name.").format(
                        pack=name
                    )
                )
            if pack.system != system:
                raise UserError(
                    _("“{pack}” is a pack of the other game. Choose another name.").format(pack=name)
                )
            return pack
    # The suffix keeps clear of names that Windows reserves.
    stem, taken = _slug(name) or "pack", {pack.id for pack in library.packs}
    stem += "-pack" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem) else ""
    packs = (Pack(stem if n == 1 else f"{stem}-{n}", name, system, own=True) for n in itertools.count(1))
    return next(pack for pack in packs if pack.id not in taken and not os.path.lexists(folder_of(pack)))


def save_cards(library: Library, pack: Pack, cards: Sequence[Card], stories: Typed | None = None) -> Change:
    """A card with the id of one in the pack replaces it; any other is added. Pictures are shelf keys."""
    held = {entry.card.id: entry for entry in library.entries if entry.pack.id == pack.id}
    stored = {entry.card.picture: entry.picture_file for entry in held.values() if entry.card.picture}
    taken, files, sections, ids = set(held), dict[Path, bytes | None](), {}, []
    # A new card can be referred to only if it keeps its id.
    known = {key: entry.card for key, entry in held.items()}
    known |= {card.id: card for card in cards if card.id.startswith(f"{pack.id}/")}
    for card in cards:
        card_id = card.id if card.id in held else _new_id(pack, card, taken)
        taken.add(card_id)
        ids.append(card_id)
        if card.picture and card.picture not in stored and (data := library.pictures.read(card.picture)):
            stored[card.picture] = _picture_name(card, data)
            files[folder_of(pack) / stored[card.picture]] = data
        # A picture that the pack names but lacks keeps its line, for when the file turns up.
        lacking = held[card_id].picture_file if card_id in held and not held[card_id].card.picture else ""
        picture = stored.get(card.picture, lacking)
        if card.kind == typed_stories.KIND:
            typed = (stories or {}).get(card.id) or _as_typed(library, card)
            sections[card_id] = _dumped(card.kind, typed | {"id": card_id.partition("/")[2]}, picture)
        else:
            sections[card_id] = _section(pack, card, card_id, picture, known)
    files |= _rewritten(pack, {key: sections.pop(key) for key in sections.keys() & held.keys()})
    if sections:
        file = folder_of(pack) / "cards.toml"
        before = files.get(file) or _contents(file) or b""
        files[file] = "\n".join(
            filter(None, [card_files.decode(before).rstrip("\n") + "\n" * bool(before), *sections.values()])
        ).encode()
    if pack not in library.packs:
        manifest = {"format": PACK_FORMAT, "system": pack.system, "name": pack.name}
        files[folder_of(pack) / MANIFEST] = tomli_w.dumps(manifest).encode()
    return _commit(library, pack, files, ids)


def delete_cards(library: Library, pack: Pack, ids: Iterable[str]) -> Change:
    """Their pictures stay in the pack's folder. A card that refers to one of them gets a copy of its own."""
    sections = dict.fromkeys(ids, "")
    deleted = tuple(sections)
    kept = [entry for entry in library.entries if entry.pack.id == pack.id and entry.card.id not in sections]
    known = {entry.card.id: entry.card for entry in kept}
    for entry in kept:
        if any(inner.id in sections for _name, _position, inner in nested(entry.card)):
            sections[entry.card.id] = _section(pack, entry.card, entry.card.id, entry.picture_file, known)
    change = _commit(library, pack, _rewritten(pack, sections), deleted)
    # An adventure names its cards, and no longer loads without one of them.
    left = {entry.card.id for entry in library.entries}
    if broken := next(
        (card for key, card in known.items() if key not in left and card.kind == typed_stories.KIND), None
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
        try:
            target.parent.mkdir(exist_ok=True)
            source.rename(target)
        except OSError as error:
            raise _unwritable(folder, error) from None

    return Change(library, folder, lambda: move(folder, binned), lambda: move(binned, folder))


def _as_typed(library: Library, story: Card) -> dict[str, Any]:
    for pack in (entry.pack for entry in library.entries if entry.card.id == story.id):
        folder = folder_of(pack) if pack.own else resources.SHIPPED_PACKS / pack.id
        if fields := typed_stories.typed_stories(folder).get(story.id):
            return fields
    raise UserError(_("The file of the adventure “{name}” was not found.").format(name=localise(story.name)))


def _new_id(pack: Pack, card: Card, taken: set[str]) -> str:
    """A card from an exported pack keeps its id, which other cards may refer to."""
    own = card.id.removeprefix(f"{pack.id}/") if card.id.startswith(f"{pack.id}/") else ""
    stem = f"{pack.id}/{own or default_id(card.kind, card.name, getattr(card, 'card', ''))}"
    return next(key for n in itertools.count(1) if (key := stem if n == 1 else f"{stem} {n}") not in taken)


def _picture_name(card: Card, data: bytes) -> str:
    suffix = next((suffix for magic, suffix in _SUFFIXES.items() if data.startswith(magic)), ".webp")
    return f"pictures/{_slug(localise(card.name)) or 'card'}-{hashlib.sha256(data).hexdigest()[:8]}{suffix}"


def _readable(value: Any) -> Any:
    """Without empty fields, or the pictures of nested cards, whose keys mean nothing in a file."""
    if isinstance(value, dict):
        return {
            key: _readable(part)
            for key, part in value.items()
            if part not in ("", (), []) and key != "picture"
        }
    return [_readable(part) for part in value] if isinstance(value, list | tuple) else value


def _refer(pack: Pack, card: Card, fields: dict[str, Any], known: Mapping[str, Card]) -> None:
    """A nested card keeps its picture by naming the pack's own card, where the game allows it."""
    for name, position, inner in nested(card):
        if inner.picture and known.get(inner.id) == inner:
            key = inner.id.partition("/")[2]
            if SYSTEMS[pack.system].link(card.kind, {name: [key]}, lambda _key: None) != {name: [key]}:
                whole = getattr(card, name)[position] is inner
                fields[name][position] = key if whole else fields[name][position] | {"card": key}


def _section(pack: Pack, card: Card, card_id: str, picture: str, known: Mapping[str, Card]) -> str:
    fields = _readable(msgspec.to_builtins(replace(card, id=card_id.partition("/")[2])))
    try:
        build_card(type(card), fields)
    except BadField as bad:
        raise UserError(f"{localise(card.name)}, {bad}") from None
    _refer(pack, card, fields, known)
    return _dumped(card.kind, fields, picture)


def _dumped(kind: str, fields: dict[str, Any], picture: str) -> str:
    fields = {name: value for name, value in fields.items() if name not in ("kind", "picture")}
    fields |= {"picture": picture} if picture else {}
    # Dumped as a table, which tomli-w never folds onto one line, and then made one of a list.
    return tomli_w.dumps({kind: fields}).replace(f"[{kind}]", f"[[{kind}]]", 1)


def _id_in(pack: Pack, section: str) -> str:
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
        [(kind, found)] = tomllib.loads(section.replace("\N{NO-BREAK SPACE}", " ")).items()
        fields = found[0] if isinstance(found, list) else found
        return f"{pack.id}/{fields.get('id') or default_id(kind, fields['name'], fields.get('card', ''))}"
    return ""


def _rewritten(pack: Pack, sections: dict[str, str]) -> dict[Path, bytes | None]:
    """The pack's files in which those cards stand, with the new text in their place."""
    files: dict[Path, bytes | None] = {}
    for file in card_files.files_in(folder_of(pack)) if sections else ():
        old = card_files.sections_of(card_files.decode(_contents(file) or b""))
        new = [
            _replacing(text, sections.pop(key)) if (key := _id_in(pack, text)) in sections else text
            for text in old
        ]
        if new != old:
            files[file] = "".join(new).encode()
    if sections:
        message = _("“{card}” is no longer where it was in {folder}. Restart Gettone to read the pack again.")
        raise UserError(message.format(card=next(iter(sections)), folder=folder_of(pack)))
    return files


def _replacing(old: str, new: str) -> str:
    """A comment at the end of a card's lines introduces the next card."""
    lines = reversed(old.splitlines(keepends=True))
    ending = "".join(reversed(list(itertools.takewhile(lambda line: line.strip()[:1] in ("", "#"), lines))))
    return new + ending if new else ending.lstrip("\n")


def _contents(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise _unwritable(file, error) from None


def _unwritable(path: Path, error: OSError) -> UserError:
    return UserError(
        _("{file} cannot be written: {reason}. Nothing has changed.").format(file=path, reason=error.strerror)
    )


def _commit(library: Library, pack: Pack, files: Files, ids: Sequence[str] = ()) -> Change:
    before = {file: _contents(file) for file in reversed(list(files))}
    folder = folder_of(pack)

    def swap(expected: Files, new: Files) -> None:
        for file, data in expected.items():
            if _contents(file) != data:
                message = _("{file} has been changed from outside since then, so it is left as it is.")
                raise UserError(message.format(file=file))
        _write(folder, new)

    return Change(library, folder, lambda: swap(before, files), lambda: swap(files, before), ids)


def _write(folder: Path, files: Files) -> None:
    """Everything is written under other names first, so a full disk changes nothing; then only renamed."""
    drafts = {
        file: file.with_name(f".{uuid.uuid4().hex}.draft") for file, data in files.items() if data is not None
    }
    try:
        for file, draft in drafts.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as out:
                out.write(files[file] or b"")
                out.flush()
                os.fsync(out.fileno())
        for file in files:
            if file in drafts:
                drafts[file].replace(file)
            else:
                file.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        # Only an empty folder goes: that of a new pack that failed or was undone.
        for empty in (folder / "pictures", folder):
            with suppress(OSError):
                empty.rmdir()
