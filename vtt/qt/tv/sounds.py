"""The table's sounds. They follow the players' view alone, so they cannot give a secret away."""

import atexit
import sys
import threading
import wave
from array import array
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import zip_longest
from typing import Literal, NamedTuple, get_args

from PySide6.QtGui import QGuiApplication

from vtt.display import PublicView
from vtt.platform.resources import ASSETS
from vtt.qt.scene.motion import DEAL, stagger

Name = Literal["deal", "shuffle", "chips", "dice", "reveal"]

RATE = 24_000
# Not JACK, which complains on stderr when it has no server, nor NULL, which would play to nobody.
SPEAKERS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "PULSEAUDIO", "ALSA")
# More snaps than this blur into one noise.
_MOST_CARDS = 6
# Three of these are buffered: enough to outlast a slow frame, which holds the interpreter's lock.
_PERIOD_MS = 30
_STUCK_SECONDS = 3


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

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Each sound, with how many of its frames have gone out.
        self._voices: list[tuple[Sound, int]] = []
        self.frames_played = 0

    @property
    def busy(self) -> bool:
        return bool(self._voices)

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

    def stream(self) -> Generator["array[int]", int, None]:
        frames = 0
        while True:
            frames = yield self.take(frames)


@cache
def _hush_alsa() -> object:
    """ALSA prints a page of errors if there is no sound card. The cache keeps the handler alive."""
    import ctypes

    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with suppress(OSError, AttributeError):
        alsa = ctypes.CDLL("libasound.so.2")
        alsa.snd_lib_error_set_handler(handler)
    return handler


class Speaker:
    """Holds the audio device, on a thread of its own, only while there is something to play."""

    def __init__(self, backends: Sequence[str], linger: float = 2) -> None:
        """The device stays open for one to two times `linger` seconds, since sounds come in runs."""
        self.mixer = Mixer()
        self._backends, self._linger = backends, linger
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def play(self, sounds: Sequence[Sound]) -> None:
        with self._lock:
            if not sounds or not self._backends or self._closed.is_set():
                return
            self.mixer.add(sounds)
            if self._thread is None:
                # A daemon, so that a driver that hangs cannot keep the process alive.
                self._thread = threading.Thread(target=self._run, name="sounds", daemon=True)
                self._thread.start()

    def wait(self, seconds: float) -> bool:
        """Whether the device was let go, and the thread ended, within that time."""
        if thread := self._thread:
            thread.join(seconds)
        return self._thread is None

    def close(self) -> None:
        self._closed.set()
        self.mixer.clear()
        self.wait(1)

    def _run(self) -> None:
        # The device must not call into an interpreter that is shutting down.
        atexit.register(self.close)
        while True:
            try:
                self._hold_device()
            except Exception:
                # No library, device or file. The next sound tries again: a TV may be plugged in by then.
                self.mixer.clear()
            with self._lock:
                # A sound may have come while the device was closing.
                if self._closed.is_set() or not self.mixer.busy:
                    atexit.unregister(self.close)
                    self._thread = None
                    return

    def _hold_device(self) -> None:
        import miniaudio

        # Read here, because an error inside the device's callback would be printed.
        for name in get_args(Name):
            samples_of(name)
        if sys.platform == "linux":
            _hush_alsa()
        with miniaudio.PlaybackDevice(
            nchannels=1,
            sample_rate=RATE,
            buffersize_msec=_PERIOD_MS,
            callback_periods=3,
            backends=[miniaudio.Backend[name] for name in self._backends],
            app_name="Gettone",
        ) as device:
            stream = self.mixer.stream()
            next(stream)
            played = self.mixer.frames_played
            device.start(stream)
            self._wait_for_silence(played)

    def _wait_for_silence(self, played: int) -> None:
        stuck = 0.0
        while not self._closed.wait(self._linger):
            if self.mixer.frames_played != played:
                played, stuck = self.mixer.frames_played, 0
            elif not self.mixer.busy:
                return
            elif (stuck := stuck + self._linger) > _STUCK_SECONDS:
                # An unplugged device takes no frames; what it left must not be heard later.
                self.mixer.clear()
                return


class Sounds:
    """Plays what each new view of the players' calls for."""

    def __init__(self, speaker: Speaker | None = None) -> None:
        # With no screen there is no audience: tests and screenshots stay off the real speakers.
        offscreen = QGuiApplication.platformName() == "offscreen"
        self.speaker = speaker or Speaker(() if offscreen else SPEAKERS)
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

    def hear(self, view: PublicView) -> None:
        before, self._view = self._view, view
        if before is not None and not self._muted:
            self.speaker.play(sounds_between(before, view))

    def reset(self) -> None:
        """The next view is a table found as it was left, not something that has just happened."""
        self._view = None

    def close(self) -> None:
        """For good: later views are silent."""
        self.speaker.close()
