"""A scene's sound: looped, faded into the next, and read and decoded only as the device asks for it."""

import math
from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from vtt.display import Track
from vtt.qt.tv.device import Output

OUTPUT = Output(channels=2, rate=44_100, period_ms=120)
FADE_SECONDS, PAUSE_SECONDS = 2.5, 0.15
# In samples. A file's end overlaps its beginning by a hundredth of a second, or the joint would click.
_JOINT = OUTPUT.rate // 100 * OUTPUT.channels
# In frames. The loudness changes by steps too short to be heard.
_STEP = 147


def _blocks(data: bytes) -> Iterator["array[int]"]:
    """As far as it can be decoded."""
    import miniaudio

    with suppress(miniaudio.MiniaudioError):
        yield from miniaudio.stream_memory(
            data, nchannels=OUTPUT.channels, sample_rate=OUTPUT.rate, frames_to_read=4096
        )


def _looped(read: Callable[[], bytes | None]) -> Iterator["array[int]"]:
    """It ends only if there is nothing to loop."""
    ending, data = array("h"), read()
    while data:
        blocks = _blocks(data)
        held = next(blocks, array("h"))
        if len(held) < 2 * _JOINT:
            return
        for place, sample in enumerate(ending):
            held[place] += round((sample - held[place]) * (1 - place / _JOINT))
        for block in blocks:
            yield held[:-_JOINT]
            held = held[-_JOINT:] + block
        yield held[:-_JOINT]
        ending = held[-_JOINT:]


def _towards(value: float, goal: float, step: float) -> float:
    return value + max(-step, min(step, goal - value))


class _Voice:
    def __init__(self, track: Track, read: Callable[[str], bytes | None]) -> None:
        self.track = track
        # How far it has faded in, and its volume, both from 0 to 1.
        self.presence, self.volume = 0.0, track.volume / 100
        self.broken = False
        self._blocks, self._ahead = _looped(partial(read, track.key)), array("h")

    def take(self, frames: int, presence: float, seconds: float) -> list[float]:
        """On its way to `presence`, at a pace that would go from 0 to 1 in `seconds`."""
        count = frames * OUTPUT.channels
        while len(self._ahead) < count:
            if (block := next(self._blocks, None)) is None:
                self.broken = True
                return [0] * count
            self._ahead += block
        samples, self._ahead = self._ahead[:count], self._ahead[count:]
        passed = frames / OUTPUT.rate
        self.presence = _towards(self.presence, presence, passed / seconds)
        self.volume = _towards(self.volume, self.track.volume / 100, passed / PAUSE_SECONDS)
        # The sine keeps a cross-fade equally loud throughout; the square is nearer to how volume is heard.
        gain = math.sin(self.presence * math.pi / 2) * self.volume**2
        return [sample * gain for sample in samples]


class Ambience:
    """The interface's thread only says what is wanted. The fading voices belong to the device's."""

    output = OUTPUT

    def __init__(self, read: Callable[[str], bytes | None], failed: Callable[[str], None]) -> None:
        self._read, self._failed = read, failed
        self._wanted: _Voice | None = None
        self._heard: list[_Voice] = []
        self._paused = False
        self.frames_played = 0

    @property
    def busy(self) -> bool:
        return bool(self._heard or self._due())

    def _due(self) -> _Voice | None:
        wanted = self._wanted
        return None if self._paused or wanted is None or wanted.broken else wanted

    def play(self, track: Track | None) -> None:
        """The same sound carries on where it is, whatever its volume."""
        if track is None:
            self._wanted = None
        elif self._wanted and self._wanted.track.key == track.key:
            self._wanted.track = track
        else:
            self._wanted = _Voice(track, self._read)
        self._paused = False

    def pause(self) -> None:
        self._paused = True

    def prepare(self) -> None:
        pass

    def clear(self) -> None:
        self._paused, self._heard = True, []

    def take(self, frames: int) -> "array[int]":
        """The next frames; fewer, or none, once all has faded out."""
        samples = array("h")
        for start in range(0, frames, _STEP):
            samples.extend(self._step(min(_STEP, frames - start)))
        self.frames_played += len(samples) // OUTPUT.channels
        return samples

    def _step(self, frames: int) -> list[int]:
        due, voices = self._due(), self._heard
        if due and due not in voices:
            voices = [*voices, due]
        seconds = PAUSE_SECONDS if self._paused else FADE_SECONDS
        parts = [voice.take(frames, voice is due, seconds) for voice in voices]
        self._heard = [voice for voice in voices if voice.presence and not voice.broken]
        if due and due.broken:
            self._failed(due.track.name)
        if len(parts) == 1:
            return list(map(int, parts[0]))
        return [max(-32768, min(32767, int(sum(each)))) for each in zip(*parts, strict=True)]
