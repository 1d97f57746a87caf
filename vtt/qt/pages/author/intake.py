"""Making cards, pictures and sounds of the files that are dropped on a scene."""

import mimetypes
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vtt.engine.cards import Card, SceneCard
from vtt.features.adventure.cards import HandoutCard, PersonCard
from vtt.features.adventure.format import Scene
from vtt.features.maps.card import SUFFIXES as MAP_SUFFIXES
from vtt.features.stage.props import Sound
from vtt.packs.picture_folders import card_name, looks_like_a_picture
from vtt.packs.references import key_of
from vtt.packs.sounds import SOUND_SUFFIXES, read_sound
from vtt.packs.user_packs import slug
from vtt.platform.i18n import _
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.map.files import read_map
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import next_turn
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.forms import labelled
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.pictures.handout_reader import DOCUMENT_SUFFIXES, read_handout

T = TypeVar("T")

_MOST_FILES = 20

# Given a scene's id, the name of the step, and what becomes of the scene.
Amend = Callable[[str, str, Callable[[Scene], Scene]], object]


def _is_a_sound(path: Path) -> bool:
    """In any format, so that `read_sound` can name one that is not played."""
    return path.suffix.lower() in SOUND_SUFFIXES or (mimetypes.guess_type(path)[0] or "").startswith("audio/")


class Intake:
    def __init__(self, owner: QWidget, desk: Desk, amend: Amend, done: Callable[[str], object]) -> None:
        """`done` is called when nothing is left to read, with the last card's id if a scene lists it."""
        self._owner, self._desk, self._amend = owner, desk, amend
        self._shelf = desk.source.library.pictures
        self._refusals: list[str] = []
        self.job = Job(desk, self._refuse)
        self._done = done
        self._added: str | None = None
        # A result is taken after its work has ended, and may ask for more.
        self.job.ended.connect(next_turn(desk, self._report).start)

    def _report(self) -> None:
        if self._added is not None and not self.job.running:
            added, self._added = self._added, None
            self._done(added)

    def _refuse(self, reason: str) -> None:
        self._refusals.append(reason)
        explain(self._owner.window(), "\n".join(self._refusals[-4:]), lasting=True)

    def take_files(self, scene: Scene, paths: Sequence[Path]) -> None:
        self._refusals.clear()
        if len(paths) > _MOST_FILES:
            self._refuse(_("Drop at most {limit} files at a time.").format(limit=_MOST_FILES))
            return
        for path in paths:
            if _is_a_sound(path):
                self._read(scene.id, "sound", path)
            elif path.suffix.lower() in DOCUMENT_SUFFIXES:
                self._read(scene.id, "handouts", path)
            elif path.suffix.lower() in MAP_SUFFIXES:
                self._read(scene.id, "map", path)
            elif not looks_like_a_picture(path):
                self._refuse(_("{file} is not a picture, a PDF, a text or a sound.").format(file=path.name))
        if pictures := list(filter(looks_like_a_picture, paths)):
            self._ask_roles(scene, pictures)

    def _ask_roles(self, scene: Scene, pictures: Sequence[Path]) -> None:
        roles = {"picture": _("The scene’s picture"), "people": _("Person"), "handouts": _("Handout")}
        roles["map"] = _("Map")
        fields = [ChoiceField(roles, path.name) for path in pictures]
        for field in fields[not scene.picture :]:
            field.set_value("handouts")

        def take() -> None:
            for path, field in zip(pictures, fields, strict=True):
                self._read(scene.id, field.value(), path)

        dialog = Dialog(self._owner, _("What is each picture?"))
        dialog.accepted.connect(take)
        rows = labelled(
            ((path.name[-40:], field) for path, field in zip(pictures, fields, strict=True)),
            1 + len(fields) // 11,
        )
        dialog.ask(rows, verb=_("Add"), confirm=lambda: True)

    def take(self, scene: str, field: str, path: Path) -> None:
        self._refusals.clear()
        self._read(scene, field, path)

    def _read(self, scene: str, field: str, path: Path) -> None:
        # Pillow is not needed until now, so it stays off the start-up path.
        from vtt.packs.pictures.portraits import import_portrait, longest_for

        name = card_name(path)
        if field == "sound":
            self.job.queue(partial(read_sound, path), partial(self._keep_sound, scene, name))
        elif field == "map":
            read_map(
                self._owner,
                self._shelf,
                path,
                lambda card: attempt(self._owner, partial(self._keep, scene, field, card)),
            )
        elif field == "handouts":

            def keep(picture: str, text: str) -> None:
                self._keep(scene, field, HandoutCard(name=name, picture=picture, text=text))

            read_handout(self._owner, self.job, self._shelf, path, keep)
        else:
            # A place must not take the id of a person or a creature with its name.
            backdrop = SceneCard(name=name, id=f"{self._desk.draft.pack.id}/scene-{slug(name)}")
            card = backdrop if field == "picture" else PersonCard(name=name)
            self.job.queue(
                partial(import_portrait, path, longest=longest_for(card.kind)),
                lambda data: self._keep(scene, field, replace(card, picture=self._shelf.add(data))),
            )

    def _keep(self, scene: str, field: str, card: Card) -> None:
        def holding(key: str, old: Scene) -> Scene:
            return replace(
                old, **{field: key if field in ("picture", "map") else (*getattr(old, field), key)}
            )

        def add(kept: Card) -> None:
            self._amend(scene, f"{_('Add')} {card.name}", partial(holding, key_of(kept)))
            self._added = "" if field == "picture" else kept.id

        self._write(partial(self._desk.draft.keep, card, new=True), add)

    def _keep_sound(self, scene: str, name: str, data: bytes) -> None:
        def add(file: str) -> None:
            self._amend(scene, f"{_('Add')} {name}", partial(replace, sound=Sound(file)))
            self._added = self._added or ""

        self._write(partial(self._desk.draft.keep_sound, name, data), add)

    def _write(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        # On this thread, where typing would make it too.
        self._desk.draft.make_pack()
        self.job.queue(work, then)
