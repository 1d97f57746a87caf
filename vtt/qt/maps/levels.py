"""A map's picture, decoded once and halved again and again, so that no view reads more than it shows."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QColorSpace, QImage, QImageReader, QPainter, QTransform

from vtt.display import HOME_THEME
from vtt.qt.art.cache import decoded
from vtt.qt.art.reading import reader_of

if TYPE_CHECKING:
    from PIL import Image

_SMALLEST, _STRIP, _TILE = 256, 256, 512
# A level with more pixels than this is kept as JPEG tiles.
LARGEST_PLAIN = 8_000_000
_QUALITY, _BLOCK = 92, 8
_MOST_MEGABYTES = 1300
# A level is enlarged by this much before the next, with four times its pixels, is read.
_MOST_STRETCH = 1.2

_decoding = threading.Lock()


def blank(size: QSize) -> QImage:
    return QImage(size, QImage.Format.Format_RGB32)


def _read(data: bytes) -> QImage:
    with reader_of(data) as reader:
        reader.setAutoTransform(True)
        return reader.read()


@contextmanager
def _room_for_a_map() -> Iterator[None]:
    """Qt has one limit for all pictures, and it is too low for the largest maps."""
    with _decoding:
        usual = QImageReader.allocationLimit()
        QImageReader.setAllocationLimit(_MOST_MEGABYTES)
        try:
            yield
        finally:
            QImageReader.setAllocationLimit(usual)


def shrunk(data: bytes, longest: int) -> QImage:
    """Null if it cannot be read."""
    with _room_for_a_map():
        image = decoded(data, longest)
    return image if image.isNull() else _opaque(image)


def for_pillow(image: QImage) -> "Image.Image":
    from PIL import Image

    return Image.frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")


def _opaque(image: QImage) -> QImage:
    screen = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    foreign = image.colorSpace().isValid() and image.colorSpace() != screen
    if image.format() == QImage.Format.Format_RGB32 and not foreign:
        return image
    plain = blank(image.size())
    with QPainter(plain) as painter:
        for top in range(0, image.height(), _STRIP):
            strip = image.copy(0, top, image.width(), _STRIP)
            painter.fillRect(strip.rect().translated(0, top), QColor(HOME_THEME.field))
            painter.drawImage(
                0, top, strip.convertedToColorSpace(screen, plain.format()) if foreign else strip
            )
    return plain


def _halved(image: QImage) -> QImage:
    """Each pixel is the mean of four. It goes by strips, since Qt keeps other Python threads waiting."""
    half = blank(QSize(math.ceil(image.width() / 2), math.ceil(image.height() / 2)))
    with QPainter(half) as painter:
        for top in range(0, half.height(), _STRIP // 2):
            strip = image.copy(0, 2 * top, 2 * half.width(), _STRIP)
            painter.drawImage(
                0, top, strip.scaled(strip.size() / 2, mode=Qt.TransformationMode.SmoothTransformation)
            )
    return half


class _Plain:
    # How far, in its own pixels, a pixel's colour may spread when it is drawn.
    reach = 2

    def __init__(self, image: QImage) -> None:
        self._image = image

    def draw(self, painter: QPainter, to_device: QTransform) -> None:
        painter.setTransform(to_device)
        painter.drawImage(0, 0, self._image)


class _Packed:
    reach = 2 + _BLOCK

    def __init__(self, image: QImage) -> None:
        self._tiles: list[tuple[QRect, QPoint, bytes]] = []
        for corner in product(range(0, image.width(), _TILE), range(0, image.height(), _TILE)):
            # Each has a border of its neighbours' pixels, so that no seam shows when it is stretched.
            core, file = QRect(*corner, _TILE, _TILE), io.BytesIO()
            part = core.adjusted(-_BLOCK, -_BLOCK, _BLOCK, _BLOCK) & image.rect()
            # With the colours at full size, a pixel depends only on its own block.
            for_pillow(image.copy(part)).save(file, "JPEG", quality=_QUALITY, subsampling=0)
            self._tiles.append((core, part.topLeft(), file.getvalue()))

    def draw(self, painter: QPainter, to_device: QTransform) -> None:
        for core, corner, tile in self._tiles:
            if (place := to_device.mapRect(QRectF(core)).toAlignedRect()).intersects(painter.viewport()):
                painter.save()
                painter.setClipRect(place, Qt.ClipOperation.IntersectClip)
                painter.setTransform(to_device)
                painter.drawImage(corner, _read(tile))
                painter.restore()


class Levels:
    """Slow to make, so it belongs in a job. A picture that cannot be read has no `size`."""

    def __init__(self, data: bytes) -> None:
        with _room_for_a_map():
            image = _read(data)
        self.size = image.size()
        self._levels: list[_Plain | _Packed] = []
        image = image if image.isNull() else _opaque(image)
        while not image.isNull():
            large = image.width() * image.height() > LARGEST_PLAIN
            self._levels.append(_Packed(image) if large else _Plain(image))
            image = _halved(image) if max(image.width(), image.height()) > _SMALLEST else QImage()

    def draw(self, painter: QPainter, whole: QRectF) -> float:
        """`whole` is its place in the device's pixels. Returns over how many a colour may have spread."""
        scale = whole.width() / self.size.width()
        depth = max(0, min(len(self._levels) - 1, math.floor(math.log2(_MOST_STRETCH / scale))))
        level, across, down = (
            self._levels[depth],
            scale * 2**depth,
            whole.height() / self.size.height() * 2**depth,
        )
        painter.save()
        painter.setClipRect(whole)
        level.draw(painter, QTransform(across, 0, 0, down, whole.left(), whole.top()))
        painter.restore()
        return level.reach * max(across, down, 1)
