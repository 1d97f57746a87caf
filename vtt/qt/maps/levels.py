"""A map's picture, decoded once and halved again and again, so that no view reads more than it shows."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from PySide6.QtCore import QBuffer, QByteArray, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QColorSpace, QImage, QImageReader, QPainter

from vtt.display import HOME_THEME

_SMALLEST, _STRIP, _TILE = 256, 256, 512
# A level with more pixels than this is kept as JPEG tiles.
LARGEST_PLAIN = 24_000_000
# Above 90, Qt keeps the colours at full size, so that a pixel depends only on its own block.
_QUALITY, _BLOCK = 92, 8
_MOST_MEGABYTES = 1300

_decoding = threading.Lock()


def blank(size: QSize) -> QImage:
    return QImage(size, QImage.Format.Format_RGB32)


def _read(data: bytes | QByteArray) -> QImage:
    # A reader lets other Python threads run meanwhile, which `QImage.fromData` does not.
    source = QBuffer()
    source.setData(data)
    reader = QImageReader(source)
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

    def around(self, _wanted: QRect) -> tuple[QPoint, QImage]:
        return QPoint(), self._image


class _Packed:
    reach = 2 + _BLOCK

    def __init__(self, image: QImage) -> None:
        self._whole = image.rect()
        self._tiles: dict[tuple[int, int], QByteArray] = {}
        for corner in product(range(0, image.width(), _TILE), range(0, image.height(), _TILE)):
            file = QBuffer()
            image.copy(QRect(*corner, _TILE, _TILE) & self._whole).save(file, "JPEG", _QUALITY)  # type: ignore[call-overload]
            self._tiles[corner] = file.data()

    def around(self, wanted: QRect) -> tuple[QPoint, QImage]:
        wanted = wanted & self._whole
        part = blank(wanted.size().expandedTo(QSize(1, 1)))
        with QPainter(part) as painter:
            for (left, top), tile in self._tiles.items():
                if wanted.intersects(QRect(left, top, _TILE, _TILE)):
                    painter.drawImage(left - wanted.left(), top - wanted.top(), _read(tile))
        return wanted.topLeft(), part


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
        depth = max(0, min(len(self._levels) - 1, math.floor(math.log2(1 / scale))))
        level, across, down = (
            self._levels[depth],
            scale * 2**depth,
            whole.height() / self.size.height() * 2**depth,
        )
        painter.save()
        painter.setClipRect(whole)
        painter.translate(whole.topLeft())
        painter.scale(across, down)
        wanted = painter.transform().inverted()[0].mapRect(QRectF(painter.viewport()))
        painter.drawImage(*level.around(wanted.toAlignedRect().adjusted(-2, -2, 2, 2)))
        painter.restore()
        return level.reach * max(across, down, 1)
