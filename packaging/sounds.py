"""Synthesise the table's sounds into assets/sounds. Every run writes the same files.

python packaging/sounds.py [FOLDER]
"""

import argparse
import math
import wave
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
# Half of what most devices run at, and enough for the brightest click.
RATE = 24_000

Signal = list[float]
# Frequency in hertz, amplitude, and the seconds it takes to fall to 1/e.
Mode = tuple[float, float, float]

# A disc's lowest modes stand near 1 : 1.7 : 2.3 : 3.9, and clay damps them within milliseconds.
CHIP: tuple[Mode, ...] = ((2350, 0.7, 0.007), (4050, 1, 0.005), (5450, 0.6, 0.004), (9100, 0.2, 0.002))
DIE: tuple[Mode, ...] = ((1750, 0.8, 0.004), (2900, 0.7, 0.003), (4600, 0.35, 0.002))
TABLE: tuple[Mode, ...] = ((185, 0.45, 0.018), (410, 0.5, 0.012), (790, 0.4, 0.007))


def between(chance: Random, low: float, high: float) -> float:
    """Only random() itself is promised to give the same numbers in every Python."""
    return low + (high - low) * chance.random()


def times(seconds: float) -> Signal:
    return [index / RATE for index in range(round(seconds * RATE))]


def band_pass(signal: Signal, centre: float, quality: float) -> Signal:
    angle = math.tau * centre / RATE
    alpha, cosine = math.sin(angle) / (2 * quality), math.cos(angle)
    x1 = x2 = y1 = y2 = 0.0
    filtered = []
    for x in signal:
        y = (alpha * (x - x2) + 2 * cosine * y1 - (1 - alpha) * y2) / (1 + alpha)
        x1, x2, y1, y2 = x, x1, y, y1
        filtered.append(y)
    return filtered


def snap(chance: Random, centre: float, rise: float, decay: float) -> Signal:
    """A burst of noise: paper has no pitch."""
    burst = [
        between(chance, -1, 1) * min(1, t / rise) ** 2 * math.exp(-max(0, t - rise) / decay)
        for t in times(rise + 8 * decay)
    ]
    return band_pass(burst, centre, 0.9)


def knock(chance: Random, modes: tuple[Mode, ...]) -> Signal:
    """No two blows land on the same spot, so each shares its force differently among the modes."""
    struck = [
        (pitch * between(chance, 0.96, 1.04), level * between(chance, 0.6, 1), decay)
        for pitch, level, decay in modes
    ]
    return [
        sum(level * math.exp(-t / decay) * math.sin(math.tau * pitch * t) for pitch, level, decay in struck)
        for t in times(8 * max(decay for _pitch, _level, decay in modes))
    ]


def mix(seconds: float, parts: Iterable[tuple[float, float, Signal]]) -> Signal:
    """Each part is when it starts, how loud it is and what it is."""
    mixed = [0.0] * round(seconds * RATE)
    for start, level, signal in parts:
        for index, value in zip(range(round(start * RATE), len(mixed)), signal, strict=False):
            mixed[index] += level * value
    return mixed


def deal(chance: Random) -> Signal:
    """The card slides off the deck, its corner snaps free, and it lands on the felt."""
    slide, corner = snap(chance, 3200, 0.04, 0.014), snap(chance, 2600, 0.0005, 0.005)
    return mix(0.2, [(0, 0.22, slide), (0.045, 1, corner), (0.1, 0.7, snap(chance, 520, 0.002, 0.011))])


def shuffle(chance: Random) -> Signal:
    """A riffle that gathers speed, the rustle of the bridge, and a tap to square the deck."""
    parts, cards = [], 34
    for card in range(cards):
        progress = card / cards
        start = 0.005 + 0.4 * progress**0.8 + between(chance, 0, 0.005)
        level = (0.35 + 0.65 * math.sin(math.pi * progress)) * between(chance, 0.6, 1)
        parts.append((start, level, snap(chance, between(chance, 1900, 3600), 0.0004, 0.003)))
    parts.append((0.39, 0.22, snap(chance, 2400, 0.06, 0.03)))
    parts.append((0.59, 1.3, snap(chance, 600, 0.001, 0.01)))
    return mix(0.7, parts)


def chips(chance: Random) -> Signal:
    """Three chips drop on a pile, and each chatters as it settles."""
    parts = []
    for landing, force in ((0.005, 0.8), (0.105, 1), (0.18, 0.7)):
        parts.append((landing, 0.12 * force, knock(chance, TABLE)))
        for later, share in ((0, 1), (0.027, 0.4), (0.044, 0.17), (0.054, 0.07)):
            start = landing + later * between(chance, 0.85, 1.15)
            parts.append((start, force * share, knock(chance, CHIP)))
            parts.append((start, force * share, snap(chance, 5000, 0.0002, 0.001)))
    return mix(0.34, parts)


def dice(chance: Random) -> Signal:
    """Each bounce keeps a share of the speed, so the blows come both softer and sooner."""
    parts, start, speed = [], 0.005, 1.0
    while speed > 0.06:
        force = speed * between(chance, 0.75, 1)
        parts.append((start, force, knock(chance, DIE)))
        parts.append((start, force * 0.7, knock(chance, TABLE)))
        parts.append((start, force, snap(chance, 3000, 0.0002, 0.0015)))
        start += 0.14 * speed * between(chance, 0.8, 1.2)
        speed *= 0.75
    return mix(0.64, parts)


def reveal(chance: Random) -> Signal:
    """A low open fifth whose pairs beat slowly. The overtones are for a TV, which has no bass."""
    seconds, crest = 1.4, 0.4
    partials = [
        (pitch * detune, level, between(chance, 0, math.tau))
        for pitch, weight in ((73.4, 0.8), (110, 1), (146.8, 0.7), (220, 0.5), (293.7, 0.3), (440, 0.1))
        for detune, level in ((1, weight), (1.006, weight * 0.4))
    ]

    def swell(t: float) -> float:
        if t < crest:
            return math.sin(math.pi / 2 * t / crest) ** 2
        return math.cos(math.pi / 2 * (t - crest) / (seconds - crest)) ** 4

    return [
        swell(t) * sum(level * math.sin(math.tau * pitch * t + phase) for pitch, level, phase in partials)
        for t in times(seconds)
    ]


# With each one's peak, low enough to leave room for those that play together.
SOUNDS: dict[str, tuple[Callable[[Random], Signal], float]] = {
    "deal": (deal, 0.4),
    "shuffle": (shuffle, 0.4),
    "chips": (chips, 0.45),
    "dice": (dice, 0.55),
    "reveal": (reveal, 0.22),
}


def synthesise(name: str) -> "array[int]":
    make, peak = SOUNDS[name]
    signal = make(Random(name))
    gain, last, fade = 32767 * peak / max(map(abs, signal)), len(signal) - 1, 0.004 * RATE
    # Both ends fade to zero, or the speaker would click.
    return array("h", (round(x * gain * min(1, i / fade, (last - i) / fade)) for i, x in enumerate(signal)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Synthesise the table's sounds.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "assets" / "sounds")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name in SOUNDS:
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(synthesise(name).tobytes())


if __name__ == "__main__":
    main()
