"""The fog: clouds that lie on the map, and a soft edge that only ever falls on what is revealed."""

import math
import random
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageFilter, ImageOps
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QTransform

from vtt.display import Fog, Theme
from vtt.qt.maps.colours import fog_colour

# Fog has no detail, so it is worked out at one pixel in so many.
_COARSE = 3
_SIDE = 512
# In squares: after how many the two layers of cloud repeat, and how wide the soft edge is.
_BANKS, _WISPS, _SOFT = 71, 23, 0.15
_LEAST_SOFT, _MOST_SOFT = 1.7, 14
# The fog is widened by so many pixels at a time: one dark pixel would be lost in the mean of a larger box.
_STEP = 4
_ALL_OR_NOTHING = [0] * 255 + [255]
_INNER_HALF = [max(0, min(255, round((level - 128) * 255 / 120))) for level in range(256)]
_MIDDLE = [round(130 * math.sin(math.pi * level / 255)) for level in range(256)]
_EASED = [round(255 * (share := min(1, level / 170)) ** 2 * (3 - 2 * share)) for level in range(256)]


@cache
def _noise() -> Image.Image:
    """It joins itself on every side."""
    chance, total = random.Random(7), Image.new("L", (_SIDE, _SIDE), 128)
    for cells, weight in ((128, 1), (64, 0.6), (32, 0.52), (16, 0.47), (8, 0.43), (4, 0.3)):
        grains = Image.frombytes("L", (cells, cells), chance.randbytes(cells * cells))
        nine = Image.new("L", (3 * cells, 3 * cells))
        for place in range(9):
            nine.paste(grains, (place % 3 * cells, place // 3 * cells))
        octave = nine.resize(total.size, Image.Resampling.BICUBIC, (cells, cells, 2 * cells, 2 * cells))
        total = Image.blend(total, octave, weight)
    return ImageOps.autocontrast(total)


def _as_qt(picture: Image.Image, kind: QImage.Format) -> QImage:
    row = picture.width * len(picture.getbands())
    return QImage(picture.tobytes(), picture.width, picture.height, row, kind).copy()


@lru_cache(maxsize=4)
def _clouds(colours: Theme, mist: float) -> QImage:
    dark, middle, pale = (fog_colour(colours, light + mist).name() for light in (0, 0.09, 0.44))
    tinted = _as_qt(ImageOps.colorize(_noise(), dark, pale, middle), QImage.Format.Format_RGB888)
    return tinted.convertToFormat(QImage.Format.Format_RGB32)


def _cloudy(texture: QImage, size: QSize, to_pixels: QTransform, square: float) -> QImage:
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for period, turn, opacity in ((_WISPS, -14, 1), (_BANKS, 9, 0.45)):
            brush, side = QBrush(texture), period * square / _SIDE
            brush.setTransform(QTransform().rotate(turn).scale(side * 1.3, side * 0.8) * to_pixels)
            painter.setOpacity(opacity)
            painter.fillRect(image.rect(), brush)
    return image


def _sampled(fog: Fog, to_pixels: QTransform, size: QSize) -> Image.Image:
    """Black where there is fog. No cell of it falls between two pixels, however small it is."""
    cells = Image.frombytes("1", (fog.columns, fog.rows), fog.bits).convert("L")
    side = fog.cell * to_pixels.m11()
    while side < 1:
        cells, side = cells.reduce(2).point(_ALL_OR_NOTHING), 2 * side
    source = (1 / side, 0, -to_pixels.dx() / side, 0, 1 / side, -to_pixels.dy() / side)
    return cells.transform((size.width(), size.height()), Image.Transform.AFFINE, source)


def _clearing(inside: Image.Image, clouds: QImage, margin: int, soft: float) -> Image.Image:
    """Nothing at all within `margin` pixels of the fog, however thin a sliver of it is."""
    for done in range(0, margin, _STEP):
        inside = inside.filter(ImageFilter.BoxBlur(min(_STEP, margin - done))).point(_ALL_OR_NOTHING)
    depth = inside.filter(ImageFilter.GaussianBlur(soft)).point(_INNER_HALF)
    # The thicker clouds reach further in.
    thickness = Image.frombytes("RGBA", inside.size, bytes(clouds.constBits())).getchannel("G")
    ragged = ImageChops.subtract(depth, thickness).point(_EASED)
    return ImageChops.darker(ragged, inside)


def paint_fog(
    painter: QPainter,
    fog: Fog,
    to_pixels: QTransform,
    square: float,
    spread: float,
    colours: Theme,
    mist: float,
) -> None:
    """Over the whole device. It is opaque on every fogged cell, and for `spread` pixels around.

    `mist` is for the master: it makes the fog paler and lights its edge, so that it shows on any map.
    """
    soft = max(_LEAST_SOFT, min(_MOST_SOFT, _SOFT * square * to_pixels.m11() / _COARSE))
    # One more, since the fog is itself sampled and enlarged.
    margin = math.ceil(spread / _COARSE) + 1
    border, device = margin + math.ceil(2 * soft), painter.viewport()
    size = QSize(*(math.ceil(side / _COARSE) + 2 * border for side in (device.width(), device.height())))
    to_coarse = to_pixels * QTransform(1 / _COARSE, 0, 0, 1 / _COARSE, border, border)
    clouds = _cloudy(_clouds(colours, mist), size, to_coarse, square)
    clearing = _clearing(_sampled(fog, to_coarse, size), clouds, margin, soft)
    with QPainter(clouds) as eraser:
        eraser.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        eraser.drawImage(0, 0, _as_qt(clearing, QImage.Format.Format_Alpha8))
        if mist:
            rim = Image.new("RGBA", clearing.size, colours.text)
            rim.putalpha(clearing.point(_MIDDLE))
            eraser.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            eraser.drawImage(0, 0, _as_qt(rim, QImage.Format.Format_RGBA8888))
    place = QRectF(-border, -border, size.width(), size.height())
    painter.drawImage(QTransform.fromScale(_COARSE, _COARSE).mapRect(place), clouds)
