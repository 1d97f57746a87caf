"""A scene's words, picture, sound and cards."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from vtt.features.adventure.format import Scene
from vtt.features.stage.props import Sound
from vtt.packs.sounds import SOUND_SUFFIXES
from vtt.platform.i18n import _
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.theme import theme
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.fields import Paragraphs, Summary, grow_with_text
from vtt.qt.pages.author.parts import menu_of
from vtt.qt.pages.author.tiles import TILE, OneTile, Tiles
from vtt.qt.pages.map.files import ask_for_map
from vtt.qt.widgets.banners import paint_picture
from vtt.qt.widgets.basics import column, heading, holder, literal, pop_up, row, slider
from vtt.qt.widgets.choosers import ask_for_file, file_filter
from vtt.qt.widgets.felt import Felt
from vtt.qt.widgets.fields import Holding, ProseField, TextField
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.pictures.handout_reader import ask_for_handout
from vtt.qt.widgets.pictures.picture_chooser import ask_for_picture

# Given the field of the scene that a file is for.
TakeFile = Callable[[str, Path], None]


class ScenePicture(Holding, QAbstractButton):
    def __init__(self, desk: Desk, take: Callable[[Path], None]) -> None:
        super().__init__()
        self._desk, self._take = desk, take
        self.setAccessibleName(_("The scene’s picture"))
        self.setFixedSize(352, 198)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: pop_up(self, self.mapToGlobal(self.rect().center()), self._fill))
        desk.thumbnails.ready.connect(self.update)

    def _fill(self, menu: QMenu) -> None:
        menu.addAction(
            _("From a picture…"), partial(ask_for_picture, self, self.accessibleName(), self._take)
        )
        menu.addAction(_("No picture"), partial(self.change, "")).setEnabled(bool(self._value))
        self._desk.offer(menu, "picture", self.change)

    def paintEvent(self, _event: QPaintEvent) -> None:
        box, thumbnails = QRectF(self.rect()).adjusted(1, 1, -1, -1), self._desk.thumbnails
        picture = self._desk.draft.cast.picture(self._value)
        with smooth_painter(self) as painter:
            ready = thumbnails.has(picture)
            paint_picture(painter, box, thumbnails.pictures, picture * ready)
            edge = theme().bright if self.hasFocus() else theme().accent
            paint_rounded(painter, box, 6, edge=edge, width=1.5)
            if ready and thumbnails.pictures.size_of(picture).isEmpty():
                advice = _("Click for a picture, or drop pictures, PDFs, texts and sounds on the scene.")
                if self._value:
                    advice = f"{self._desk.name_of(self._value)}\n{_('Its picture is missing or damaged.')}"
                face = body_font(text_size() * 1.15, italic=True)
                write(painter, box.adjusted(30, 0, -30, 0), advice, face, theme().text, wrap=True)


class SoundField(QWidget):
    edited = Signal()

    def __init__(self, desk: Desk, take: Callable[[Path], None]) -> None:
        super().__init__()
        self._desk, self._take = desk, take
        self._sound = Summary(_("Sound"), self._words, menu_of(self._fill))
        self._volume = slider(_("Volume"), 0, 100)
        self._volume.setToolTip(_("Volume"))
        self._sound.edited.connect(lambda: self.set_value(self._sound.value()))
        self._sound.edited.connect(self.edited)
        self._volume.sliderReleased.connect(self.edited)
        self.setLayout(row((self._sound, 2), (self._volume, 1)))

    def _words(self, sound: Sound | None) -> str:
        return f"{_('Sound')}: {sound.title}" if sound else f"{_('Sound')}…"

    def value(self) -> Sound | None:
        sound: Sound | None = self._sound.value()
        return sound and replace(sound, volume=self._volume.value())

    def set_value(self, sound: Sound | None) -> None:
        self._sound.set_value(sound)
        self._volume.setVisible(sound is not None)
        self._volume.setValue(sound.volume if sound else 0)

    def _fill(self, field: Summary, menu: QMenu) -> None:
        pattern = file_filter(_("Sound"), *SOUND_SUFFIXES)
        menu.addAction(_("From a file…"), partial(ask_for_file, self, _("Sound"), pattern, self._take))
        menu.addAction(_("No sound"), partial(field.change, None))
        menu.addSeparator()
        for sound in {
            one.sound.file: one.sound for one in self._desk.draft.script.scenes if one.sound
        }.values():
            menu.addAction(literal(sound.title), partial(field.change, sound))


class SceneSheet(QWidget):
    def __init__(self, desk: Desk, scene: Scene, take: TakeFile) -> None:
        super().__init__()
        form = self.form = Form(scene, self)
        name = self.name = form.bind("name", TextField(_("The scene’s name")))
        name.setFont(heading_font(1.4))
        aloud = form.bind("text", Paragraphs(_("What you read aloud")))
        inks = f"background: {theme().paper}; color: {theme().ink}; placeholder-text-color: {theme().band}"
        aloud.setStyleSheet(f"QPlainTextEdit {{ {inks} }}")
        notes = form.bind("notes", ProseField(_("Secret notes"), 3))
        for text in (aloud, notes):
            grow_with_text(text, 3, 6)
        staging = column(
            form.bind("picture", ScenePicture(desk, partial(take, "picture"))),
            form.bind("sound", SoundField(desk, partial(take, "sound"))),
            None,
        )
        words = column(name, (aloud, 4), heading(_("Secret notes"), 0.9), (notes, 3), spacing=4)

        from_file = partial(ask_for_handout, self, partial(take, "handouts"))
        lists = {"people": _("Person"), "clues": _("Clue"), "handouts": _("Handout"), "items": _("Item")}
        tiles = (
            form.bind(field, Tiles(desk, field, title, from_file if field == "handouts" else None))
            for field, title in lists.items()
        )
        plan = form.bind(
            "map", OneTile(desk, "map", _("Map"), partial(ask_for_map, self, partial(take, "map")))
        )
        felt = Felt(holder(row(*tiles, plan, None, spacing=16)))
        felt.setFixedHeight(TILE.height() + 28)
        self.setLayout(column((row(staging, (words, 1), spacing=10), 1), felt, spacing=8))
