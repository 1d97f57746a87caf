"""The engraved look of the cards: tones become wavy lines, tinted from ink to parchment."""

import math
from functools import cache

from PIL import Image, ImageChops, ImageOps

# Always screened at this size and scaled down when painted, or small cards shimmer.
SIZE = (960, 1200)
LINE_PITCH = 8
INK, SEPIA, PARCHMENT = "#110d0a", "#7d6c4c", "#eddfba"


def engrave(picture: Image.Image, *, keep_accents: bool = False) -> Image.Image:
    """With `keep_accents`, strongly coloured areas stay coloured, like a second ink."""
    colour = ImageOps.fit(picture.convert("RGB"), SIZE, Image.Resampling.LANCZOS, centering=(0.5, 0.35))
    tone = colour.convert("L")
    lines = ImageChops.subtract(tone, _screen(), scale=1 / 3, offset=128)
    # Some plain tone under the lines keeps details thinner than a line.
    engraved = ImageOps.colorize(Image.blend(lines, tone, 0.42), INK, PARCHMENT, mid=SEPIA)
    return Image.composite(colour, engraved, _chroma(colour)) if keep_accents else engraved


@cache
def _screen() -> Image.Image:
    """Thresholds that rise and fall across each line; the darkest and lightest tones stay solid."""
    width, height = SIZE
    screen = Image.new("L", SIZE)
    for x in range(width):
        sway = 9 * math.sin(x / 74) + 4 * math.sin(x / 31 + 1) + x / 22
        period = bytes(round(44 + 336 * abs((y + sway) / LINE_PITCH % 1 - 0.5)) for y in range(LINE_PITCH))
        screen.paste(Image.frombytes("L", (1, height), period * (height // LINE_PITCH)), (x, 0))
    return screen


def _chroma(colour: Image.Image) -> Image.Image:
    _, saturation, value = colour.convert("HSV").split()
    return ImageChops.multiply(saturation, value).point(lambda level: min(235, level * 2))
