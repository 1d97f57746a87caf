"""The table's sounds. They follow the players' view alone, so they cannot give a secret away."""

import threading
import wave
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import zip_longest
from typing import Literal, NamedTuple, get_args

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from vtt.display import PublicView
from vtt.platform.resources import ASSETS
from vtt.qt.scene.motion import DEAL, stagger
from vtt.qt.tv.ambience import Ambience
from vtt.qt.tv.device import Device, Output

Name = Literal["deal", "shuffle", "chips", "dice", "reveal"]

RATE = 24_000
# Not JACK, which complains on stderr when it has no server, nor NULL, which would play to nobody.
SPEAKERS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "PULSEAUDIO", "ALSA")
# More snaps than this blur into one noise.
_MOST_CARDS = 6


class Sound(NamedTuple):
    name: Name
    delay_ms: float = 0


def sounds_between(before: PublicView, after: PublicView) -> list[Sound]:
    sounds = []
    if any(cue.kind == "shuffle" for cue in after.cues):
        sounds.append(Sound("shuffle"))
    # Real cards make their own noise.
    if after.hand and not after.hand.physical:
        fresh = Counter(after.hand.cards) - Counter(before.hand.cards if before.hand else ())
        count = min(fresh.total(), _MOST_CARDS)
        sounds += [Sound("deal", stagger(index, count, DEAL)) for index in range(count)]
    if any(cue.kind == "chips" and cue.amount > 0 for cue in after.cues):
        sounds.append(Sound("chips"))
    contest, old_key = after.contest, before.contest.key if before.contest else None
    if contest and contest.key != old_key and any(throw.face is not None for throw in contest.throws):
        sounds.append(Sound("dice"))
    if _face_up(after) - _face_up(before):
        sounds.append(Sound("reveal"))
    return sounds


def _face_up(view: PublicView) -> set[str]:
    return {figure.key for figure in view.figures if not figure.face_down}


@cache
def samples_of(name: Name) -> "array[int]":
    with wave.open(str(ASSETS / "sounds" / f"{name}.wav")) as file:
        return array("h", file.readframes(file.getnframes()))


class Mixer:
    """What is still to be heard. Any thread may use it."""

    # Three periods outlast a slow frame, which holds the interpreter's lock.
    output = Output(channels=1, rate=RATE, period_ms=30)

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Each sound, with how many of its frames have gone out.
        self._voices: list[tuple[Sound, int]] = []
        self.frames_played = 0

    @property
    def busy(self) -> bool:
        return bool(self._voices)

    def prepare(self) -> None:
        for name in get_args(Name):
            samples_of(name)

    def add(self, sounds: Iterable[Sound]) -> None:
        with self._lock:
            self._voices += [(sound, -round(sound.delay_ms * RATE / 1000)) for sound in sounds]

    def clear(self) -> None:
        with self._lock:
            self._voices = []

    def take(self, frames: int) -> "array[int]":
        """The next frames; fewer, or none, when the sounds run out."""
        with self._lock:
            voices, self._voices = self._voices, []
            parts = []
            for sound, at in voices:
                samples = samples_of(sound.name)
                wait = min(frames, max(0, -at))
                parts.append(array("h", [0]) * wait + samples[max(0, at) : max(0, at + frames)])
                if at + frames < len(samples):
                    self._voices.append((sound, at + frames))
            self.frames_played += max(map(len, parts), default=0)
        return array("h", (max(-32768, min(32767, sum(each))) for each in zip_longest(*parts, fillvalue=0)))


class Speaker(Device):
    """For the table's own short sounds."""

    def __init__(self, backends: Sequence[str], linger: float = 2) -> None:
        self.mixer = Mixer()
        super().__init__(self.mixer, backends, linger)

    def play(self, sounds: Sequence[Sound]) -> None:
        if sounds and self.usable:
            self.mixer.add(sounds)
            self.wake()


class Sounds(QObject):
    """Plays what each new view of the players' calls for."""

    # With the name of a scene's sound that is missing or damaged.
    failed = Signal(str)

    def __init__(
        self, speaker: Speaker | None = None, read: Callable[[str], bytes | None] = lambda _key: None
    ) -> None:
        super().__init__()
        # With no screen there is no audience: tests and screenshots stay off the real speakers.
        offscreen = QGuiApplication.platformName() == "offscreen"
        self.speaker = speaker or Speaker(() if offscreen else SPEAKERS)
        self.ambience = Ambience(read, self.failed.emit)
        # A device of its own: music wants stereo and a long buffer, and a card's snap must not wait for that.
        self.music = Device(self.ambience, self.speaker.backends)
        self._view: PublicView | None = None
        self._muted = False

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.speaker.mixer.clear()
        self._follow_scene()

    def hear(self, view: PublicView) -> None:
        before, self._view = self._view, view
        if before is not None and not self._muted:
            self.speaker.play(sounds_between(before, view))
        self._follow_scene()

    def _follow_scene(self) -> None:
        if self._muted:
            self.ambience.pause()
        else:
            self.ambience.play(self._view.track if self._view else None)
            self.music.wake()

    def reset(self) -> None:
        """The next view is a table found as it was left, not something that has just happened."""
        self._view = None
        self.ambience.play(None)

    def close(self) -> None:
        """For good: later views are silent."""
        self.speaker.close()
        self.music.close()
