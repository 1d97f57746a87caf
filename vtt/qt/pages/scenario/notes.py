"""The open scene's notes: what to read aloud, what to keep secret, and what it has ready."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea, QSizePolicy, QWidget

from vtt.campaign.views import scenario
from vtt.campaign.views.scenario import Cue, Notes, SoundLine
from vtt.engine.actions import Action, later
from vtt.platform.i18n import _
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.theme import theme
from vtt.qt.context.context import Context
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import (
    Part,
    button,
    column,
    discard,
    heading,
    holder,
    label,
    row,
    scrolling,
    slider,
    yielding,
)
from vtt.qt.widgets.fitted_text import FittedText


def _prose(text: str, tone: str = "", scale: float = 1, *, italic: bool = False) -> QLabel:
    made = yielding(label(text, tone, wrap=True))
    made.setFont(body_font(text_size() * scale, italic=italic))
    return made


def _caption(text: str) -> QLabel:
    made = heading(text, 0.85)
    made.setProperty("tone", "muted")
    made.setContentsMargins(0, 3, 0, 0)
    return made


def _clear_scroll() -> QScrollArea:
    area = scrolling(QWidget())
    area.setObjectName("clear")
    area.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def _refill(area: QScrollArea, *parts: Part, spacing: int) -> None:
    discard(area.takeWidget())
    area.setWidget(content := holder(column(*parts, None, spacing=spacing)))
    content.setAutoFillBackground(False)


def _height_of(area: QScrollArea, width: int) -> int:
    content = area.widget()
    return max(0, content.heightForWidth(width)) if content else 0


class _CueButton(QPushButton):
    """Its words wrap, and have a second line under them."""

    def __init__(self, context: Context, cue: Cue, tone: str) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(cue.action.label)
        self.setToolTip(plain_tooltip(cue.action.hint))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        words = _prose(cue.action.label, tone), _prose(cue.detail, "muted", 0.88, italic=True)
        self._lines = column(*words, spacing=0, margin=(8, 1, 6, 2))
        self.setLayout(self._lines)
        self.clicked.connect(lambda: context.press(self, cue.action.does))

    def sizeHint(self) -> QSize:
        return self._lines.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize()


class _SoundRow(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._switch = button("", lambda: context.do(later(scenario.play_sound), self))
        self._name = FittedText(body_font(text_size() * 0.95), "muted", lines=1.5)
        self._volume = volume = slider(_("Volume"), 0, 100)
        volume.setSingleStep(5)
        # One step of the game for a drag.
        volume.setTracking(False)
        volume.setFixedWidth(text_size() * 5)
        for control in (self._switch, volume):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        volume.valueChanged.connect(lambda value: context.do(later(scenario.play_sound, value), self))
        self.setLayout(row(self._switch, (self._name, 1), volume))

    def show_sound(self, sound: SoundLine) -> None:
        self._switch.setText(_("Silence") if sound.playing else _("Play the sound"))
        self._name.say(_("Missing: {name}").format(name=sound.name) if sound.missing else sound.name)
        self._switch.setVisible(not sound.missing)
        self._volume.setVisible(sound.playing and not sound.missing)
        with QSignalBlocker(self._volume):
            self._volume.setValue(sound.volume)


class NotesPanel(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._context = context
        self._notes: Notes | None = None
        self.setStyleSheet(
            "#clear, #clear > QWidget { background: transparent; }"
            f"#fold {{ color: {theme().muted}; padding: 0; text-align: left; }}"
            f"#aloud {{ border: none; border-left: 2px solid {theme().accent}; padding-left: 4px; }}"
        )
        self._title = FittedText(heading_font(1.2), "bright")
        self._words, self._cues, self._sound = _clear_scroll(), _clear_scroll(), _SoundRow(context)
        self._words.setMinimumHeight(text_size() * 6)
        self.setLayout(
            column(self._title, (self._words, 1), (self._cues, 100), self._sound, spacing=6, margin=8)
        )

    def show_notes(self, notes: Notes, *, brief: bool) -> None:
        """Beside a fight there is room only for the words."""
        before, self._notes = self._notes, notes
        self._title.say(notes.title)
        self._title.setVisible(not brief)
        if not before or (notes.title, notes.text, notes.secrets) != (
            before.title,
            before.text,
            before.secrets,
        ):
            _refill(self._words, *self._prose_of(notes), spacing=5)
        if not before or (notes.checks, notes.onwards) != (before.checks, before.onwards):
            cues = [*((cue, "") for cue in notes.checks), *((cue, "heading") for cue in notes.onwards)]
            _refill(self._cues, *(_CueButton(self._context, *cue) for cue in cues), spacing=3)
        self._cues.setVisible(bool(notes.checks or notes.onwards) and not brief)
        self._sound.setVisible(notes.sound is not None)
        if notes.sound:
            self._sound.show_sound(notes.sound)
        self._fit()

    def _prose_of(self, notes: Notes) -> list[Part]:
        passages = [self._passage(text) for text in notes.text.split("\n\n") if text]
        parts: list[Part] = [self._folding(_("Read aloud"), passages), *passages] if passages else []
        if notes.secrets:
            parts += [_caption(_("Secret notes")), _prose(notes.secrets)]
        return parts or [_prose(_("This scene has no notes."), "muted", italic=True)]

    def _folding(self, title: str, passages: Sequence[QLabel]) -> QPushButton:
        """Once they have been read, they can leave their room to the notes."""

        def fold() -> None:
            folded = not passages[0].isHidden()
            for passage in passages:
                passage.setHidden(folded)
            made.setText(f"{title} {'▸' if folded else '▾'}")

        made = button(f"{title} ▾", fold, flat=True)
        made.setObjectName("fold")
        made.setFont(heading_font(0.85))
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return made

    def _passage(self, text: str) -> QLabel:
        made = _prose(text, "heading", italic=True)
        made.setObjectName("aloud")
        made.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

        def offer(where: QPoint) -> None:
            show = Action(_("Show these words to the players"), later(scenario.show_passage, text))
            self._context.do([show], self, made.mapToGlobal(where))

        made.customContextMenuRequested.connect(offer)
        return made

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """What is ready takes the room that it needs, up to two fifths or whatever the words leave."""
        width = self.width() - 28
        wanted, words = (_height_of(one, width) for one in (self._cues, self._words))
        room = self.height() - self._title.sizeHint().height() - 60
        self._cues.setMaximumHeight(max(0, min(wanted + 4, max(room * 2 // 5, room - words))))
