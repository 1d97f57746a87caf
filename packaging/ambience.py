"""Synthesise the one-shots' background loops into cards/PACK/sounds. Every run writes the same files.

python packaging/ambience.py
"""

import math
import wave
from array import array
from collections.abc import Callable
from random import Random

from sounds import RATE, ROOT, Signal, between, mix, times

SECONDS = 16
# Nothing here is bright, so every other sample is enough, and halves the files.
THINNING = 2
PEAK = 0.25


def ring(pitch: float, decay: float, glide: float = 0) -> Signal:
    """A struck note. A drop of water is one whose pitch glides up."""
    return [
        min(1, t / 0.004) * math.exp(-t / decay) * math.sin(math.tau * pitch * t * (1 + glide * t))
        for t in times(7 * decay)
    ]


def drone(pitch: float, swells: int) -> Signal:
    """A whole number of waves and of swells, so that its end meets its start."""
    waves = round(pitch * SECONDS)
    turns = (math.tau * t / SECONDS for t in times(SECONDS))
    return [(0.65 + 0.35 * math.sin(swells * turn)) * math.sin(waves * turn) for turn in turns]


def loop(parts: list[tuple[float, float, Signal]]) -> Signal:
    """What rings on past the end is heard at the start."""
    twice, length = mix(2 * SECONDS, parts), SECONDS * RATE
    return [first + second for first, second in zip(twice[:length], twice[length:], strict=True)]


def deep_well(chance: Random) -> Signal:
    """A cavern's hum, echoing drops, and far away two knocks and then three."""
    hum = ((55, 0.2, 1), (110.3, 0.16, 2), (116.5, 0.07, 1), (164.8, 0.07, 3), (233, 0.025, 2))
    parts = [(0.0, level, drone(pitch, swells)) for pitch, level, swells in hum]
    for drop in range(9):
        start, sound = drop * 1.75 + between(chance, 0, 1.2), ring(between(chance, 650, 1300), 0.025, 4)
        level = between(chance, 0.15, 0.4)
        parts += [(start + 0.23 * echo, level * 0.4**echo, sound) for echo in range(4)]
    for start in (9, 9.4, 10.5, 10.9, 11.3):
        parts += [(start, level, ring(pitch, 0.09)) for pitch, level in ((196, 0.2), (523, 0.1), (941, 0.04))]
    return loop(parts)


def music_box(chance: Random) -> Signal:
    """A slow pentatonic tune over a held fifth, in semitones above middle C."""
    tune = (12, 16, 19, 21, 19, None, 16, None, 14, 16, 9, 12, 14, None, 7, None)
    parts = [(0.0, 0.1, drone(130.8, 1)), (0.0, 0.07, drone(196, 2))]
    for beat, note in enumerate(tune):
        if note is not None:
            pitch, level = 261.6 * 2 ** (note / 12), between(chance, 0.3, 0.4)
            parts += [(beat, level, ring(pitch, 0.6)), (beat, level / 6, ring(3 * pitch, 0.15))]
    return loop(parts)


LOOPS: dict[str, Callable[[Random], Signal]] = {
    "orrori-a-vapore/sounds/deep-well.wav": deep_well,
    "new-reality/sounds/firststep.wav": music_box,
}


def main() -> None:
    for name, make in LOOPS.items():
        signal = make(Random(name))[::THINNING]
        gain = 32767 * PEAK / max(map(abs, signal))
        path = ROOT / "cards" / name
        path.parent.mkdir(exist_ok=True)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE // THINNING, 0, "NONE", ""))
            file.writeframes(array("h", (round(x * gain) for x in signal)).tobytes())


if __name__ == "__main__":
    main()
