"""A scenario being written. Every change is saved beside its pack's cards, and joins them once it is sound.

So one that is half written is never lost, and never stops its last sound version from being played.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.adventure.format import Story
from vtt.packs.adventure_sources import KIND, typed_stories
from vtt.packs.casting import Cast, Flaw
from vtt.packs.library import Library
from vtt.packs.nesting import with_nested
from vtt.packs.pack_writing import Change, commit, sole_writer
from vtt.packs.packs import MANIFEST, Pack
from vtt.packs.references import copy_of, key_of
from vtt.packs.scripts import Script, script_of, typed_of
from vtt.packs.sounds import sound_suffix
from vtt.packs.undo import History, Step
from vtt.packs.user_packs import cards_of, delete_cards, file_slug, folder_of, own_pack, save_cards, slug
from vtt.platform import atomic
from vtt.platform.i18n import _, localise, numbered_names

_FOLDER = "drafts"


class _Saved(Struct):
    script: Script
    # The pack's version, from which it was begun.
    base: Script | None = None


def free_pack(library: Library, name: str, system: str) -> Pack:
    free = (one for one in numbered_names(name) if not any(pack.is_called(one) for pack in library.packs))
    return own_pack(library, next(free), system)


class Draft:
    def __init__(self, library: Library, pack: Pack, script: Script, base: Script | None) -> None:
        self._library, self.pack, self.script, self._base = library, pack, script, base
        self.history = History()
        # What is on disk, in the pack or beside it.
        self._stored = script
        # The shipped one that this is to be a copy of, until something is changed.
        self._original: Story | None = None
        self._cast: Cast | None = None
        self._typing: tuple[object, Script] | None = None

    @property
    def id(self) -> str:
        return f"{self.pack.id}/{self.script.id}"

    @property
    def cast(self) -> Cast:
        if self._cast is None or self._cast.revision != self._library.revision:
            self._cast = Cast(self._library, self.pack)
        return self._cast

    @property
    def _file(self) -> Path:
        digest = hashlib.sha256(self.script.id.encode()).hexdigest()[:8]
        return folder_of(self.pack) / _FOLDER / f"{slug(self.script.id)}-{digest}.json"

    @property
    def playable(self) -> Story | None:
        """Its last sound version."""
        card = self._original or cards_of(self._library, self.pack).get(self.id)
        return card if isinstance(card, Story) else None

    @property
    def is_published(self) -> bool:
        return self.script == self._base and self.playable is not None

    def flaws(self) -> list[Flaw]:
        return self.cast.flaws(self.script)

    @property
    def is_ready_made(self) -> bool:
        """Or a copy of one that has not been changed yet."""
        return not self.pack.own or self._original is not None

    def editable(self) -> "Draft":
        """Of a shipped one, a copy, which is not written until it is changed."""
        if self.pack.own:
            return self
        script = replace(self.script, name=copy_of(self.script.name))
        pack = free_pack(self._library, localise(script.name), self.pack.system)
        copy = Draft(self._library, pack, script, script)
        copy._original = self.playable
        return copy

    # Changing it

    def change(self, name: str, script: Script, scene: str = "", *, typing: object = None) -> None:
        """Changes with the same `typing` are one step. Nothing is written until `save`."""
        before = self.script
        if typing and self._typing and self._typing[0] is typing:
            before = self._typing[1]
            self.history.done.pop()
        self._put(script)
        if script != before:
            self.history.record(Step(name, (scene,), partial(self._put, before), partial(self._put, script)))
            self._typing = (typing, before)

    def _put(self, script: Script) -> None:
        self.script, self._typing = replace(script, id=self.script.id), None

    def note_card_edit(self, name: str, before: Card, after: Card, scene: str) -> None:
        self._typing = None
        self.history.record(Step(name, (scene,), partial(self.keep, before), partial(self.keep, after)))

    def keep(self, card: Card, *, new: bool = False) -> Card:
        """Saves a card in its pack. A `new` one never takes the place of another with its id."""
        self.make_pack()
        [key] = save_cards(self._library, self.pack, [card], seen={} if new else None).ids
        return cards_of(self._library, self.pack)[key]

    def adopt(self, card: Card) -> str:
        """What to call a card. One of another pack, or of a campaign, is copied into this one."""
        return key_of(card if self.cast.card(key_of(card)) == card else self._own(card))

    def _own(self, card: Card) -> Card:
        card = with_nested(card, self._own) if card.kind == "encounter" else card
        bare = partial(replace, id="", picture="")
        twins = (one for one in self.cast.own.cards if bare(one) == bare(card))
        return next(twins, None) or self.keep(replace(card, id=""))

    def keep_sound(self, name: str, data: bytes) -> str:
        """Returns its file within the pack."""
        self.make_pack()
        file = f"sounds/{hashlib.sha256(data).hexdigest()[:8]}/{file_slug(name, 'sound')}{sound_suffix(data)}"
        commit(self._library, folder_of(self.pack), {folder_of(self.pack) / file: data}, ())
        return file

    # Writing it

    def make_pack(self) -> None:
        if self._original and self._base:
            copy = replace(self._original, id=self.id)
            save_cards(self._library, self.pack, [copy], {self.id: typed_of(self._base)})
            self._original = None
        elif not (folder_of(self.pack) / MANIFEST).exists():
            save_cards(self._library, self.pack, [])

    def save(self) -> None:
        if self.script != self._stored:
            self._write()

    def _write(self) -> None:
        self.make_pack()
        with sole_writer(folder_of(self.pack)):
            atomic.make_folder(self._file.parent)
            atomic.write(self._file, msgspec.json.encode(_Saved(self.script, self._base)))
        self._stored = self.script

    def _in_pack(self) -> Script | None:
        typed = typed_stories(folder_of(self.pack)).get(self.id) if self.playable else None
        return script_of(self.script.id, typed) if typed else None

    def publish(self) -> Story | None:
        """The story as it stands, once it is among the pack's cards. None while it has flaws."""
        self.save()
        if self.is_published:
            # One that differs is another window's work.
            if any(saved.script == self.script for saved in _unfinished(self.pack)):
                self._discard(self._file)
            return self.playable
        if self.flaws():
            return None
        self._library.reload(folder_of(self.pack))
        file, held = self._file, self.playable
        if self._in_pack() not in (None, self._base):
            # It was changed elsewhere meanwhile, so this one goes beside it.
            self.script = replace(self.script, name=copy_of(self.script.name))
        story = replace(self.cast.story(self.script), id=self.id, picture=held.picture if held else "")
        seen = {self.id: held} if held and self._in_pack() == self._base else {}
        change = save_cards(self._library, self.pack, [story], {self.id: typed_of(self.script)}, seen=seen)
        if change.ids[0] not in cards_of(self._library, self.pack):
            problems = [str(one) for one in self._library.problems if one.file.parent == folder_of(self.pack)]
            change.undo()
            raise UserError("\n".join(problems[:1]))
        self.script = replace(self.script, id=change.ids[0].partition("/")[2])
        self.script = self._stored = self._base = self._in_pack() or self.script
        self._discard(file)
        return self.playable

    def _discard(self, file: Path) -> None:
        if file.exists():
            with sole_writer(folder_of(self.pack)):
                atomic.remove(file)

    def delete(self) -> Step:
        """Its cards stay in the pack."""
        changes = [
            delete_cards(self._library, self.pack, [self.id]),
            commit(
                self._library, folder_of(self.pack), {self._file: None} if self._file.exists() else {}, ()
            ),
        ]

        def each(step: Callable[[Change], None]) -> None:
            for change in changes:
                step(change)

        name = f"{_('Delete')} {localise(self.script.name)}"
        return Step(name, (self.id,), partial(each, Change.undo), partial(each, Change.redo))


def new_draft(library: Library, system: str, name: str, *, master: bool = True) -> Draft:
    """In a pack of its own, which is what is shared."""
    script = Script(f"{KIND}-{slug(name)}", name, master=master).with_scene(0)
    return drafted(library, free_pack(library, name, system), script)


def drafted(library: Library, pack: Pack, script: Script) -> Draft:
    """Saved beside the pack's cards, and not yet among them."""
    draft = Draft(library, pack, script, None)
    draft._write()
    return draft


def _unfinished(pack: Pack) -> Iterator[_Saved]:
    for file in sorted((folder_of(pack) / _FOLDER).glob("[!.]*.json")) if pack.own else ():
        # One that cannot be read stays where it is.
        with suppress(OSError, msgspec.DecodeError):
            yield msgspec.json.decode(file.read_bytes(), type=_Saved)


def drafts_of(library: Library, system: str) -> list[Draft]:
    """Every scenario and adventure of a game, the user's first."""
    found: dict[str, Draft] = {}
    for pack in sorted(library.packs_of(system), key=lambda one: not one.own):
        stories = [one.card for one in library.entries_of(pack) if one.card.kind == KIND]
        typed = typed_stories(pack.folder) if stories else {}
        sound = (script_of(key_of(story), typed[story.id]) for story in stories if story.id in typed)
        for saved in (*(_Saved(script, script) for script in sound), *_unfinished(pack)):
            draft = Draft(library, pack, saved.script, saved.base)
            found[draft.id] = draft
    return list(found.values())
