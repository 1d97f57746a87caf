"""Pictures cached by pixel size, so that a frame only copies pixels."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache, partial
from typing import Any, cast
from weakref import WeakValueDictionary

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColorSpace,
    QImage,
    QImageIOHandler,
    QPaintDevice,
    QPainter,
    QPixmap,
    QTransform,
    qGray,
)

from vtt.qt.art.miniatures import is_kept, miniature
from vtt.qt.art.reading import reader_of
from vtt.qt.art.shelf import ART, BACKDROPS
from vtt.qt.art.theme import theme
from vtt.qt.art.unhurried import current_sketch

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_MOST_PICTURES, _TINY, _SMALL = 48, 100, 300
_LARGEST = 4096
_in_use = WeakValueDictionary[bytes, QImage]()

# Does some work on another thread, and hands its result over on this one.
Queue = Callable[[Callable[[], Any], Callable[[Any], object]], object]


@contextmanager
def smooth_painter(device: QPaintDevice) -> Iterator[QPainter]:
    with QPainter(device) as painter:
        painter.setRenderHints(SMOOTH)
        yield painter


def rendered(
    key: Hashable, size: QSize, units: QSizeF, paint: Callable[[QPainter], None], *, opaque: bool = False
) -> QPixmap:
    """`paint` draws in a box of `units`. `key` must name all that it depends on, apart from the theme."""

    def make() -> QPixmap:
        pixmap = QPixmap(size.expandedTo(QSize(1, 1)))
        # An opaque one is copied, not blended, which is four times as quick.
        pixmap.fill(Qt.GlobalColor.black if opaque else Qt.GlobalColor.transparent)
        with smooth_painter(pixmap) as painter:
            painter.scale(pixmap.width() / units.width(), pixmap.height() / units.height())
            paint(painter)
        return pixmap

    return (BACKDROPS if opaque else ART).get((key, size.width(), size.height(), theme().frame), make)


def scale_of(painter: QPainter) -> float:
    """Device pixels to a unit, on whichever screen and view is being painted."""
    transform = painter.deviceTransform()
    return math.hypot(transform.m21(), transform.m22())


def pixels(painter: QPainter, size: QSizeF) -> QSize:
    return (size * scale_of(painter)).toSize()


@cache
def _in_pixels(ratio: float) -> QTransform:
    return QTransform.fromScale(1 / ratio, 1 / ratio)


def stamp(painter: QPainter, box: QRectF, pixmap: QPixmap) -> None:
    """A pixmap that was made for its box is copied pixel for pixel, which is sharper and far quicker."""
    world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
    left, top, width, height = cast("tuple[float, ...]", world.mapRect(box).getRect())
    fits = abs(width * ratio - pixmap.width()) < 1 and abs(height * ratio - pixmap.height()) < 1
    if fits and world.m11() > 0 and not world.isRotating():
        painter.setWorldTransform(_in_pixels(ratio))
        painter.drawPixmap(math.floor(left * ratio + 0.5), math.floor(top * ratio + 0.5), pixmap)
        painter.setWorldTransform(world)
    else:
        painter.drawPixmap(box, pixmap, QRectF(pixmap.rect()))


def upright_size(data: bytes) -> QSize:
    """From its header alone. Invalid if it is no picture."""
    with reader_of(data) as reader:
        turned = reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90
        return reader.size().transposed() if turned else reader.size()


def decoded(data: bytes, longest: int = _LARGEST) -> QImage:
    """The workshop stores pictures ready to show, but a photo can be put in a pack's folder as it is."""
    with reader_of(data) as reader:
        reader.setAutoTransform(True)
        if max(reader.size().width(), reader.size().height()) > longest:
            size = reader.size().scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio)
            reader.setScaledSize(size.expandedTo(QSize(1, 1)))
        image, screen = reader.read(), QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    if image.colorSpace().isValid() and image.colorSpace() != screen:
        converted = image.convertedToColorSpace(screen, QImage.Format.Format_ARGB32)
        return image if converted.isNull() else converted
    return image


_decoded_upright = lru_cache(maxsize=2)(decoded)


def _upright(data: bytes) -> QImage:
    if (image := _in_use.get(data)) is None:
        image = _in_use[data] = _decoded_upright(data)
    return image


@lru_cache(maxsize=10)
def _medium(data: bytes) -> QImage:
    return miniature(data, 2 * _SMALL, _upright).image


class _Picture:
    """Decoding takes a whole frame and the result is large, so what is kept is mostly a small copy."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._tiny, whole = miniature(data, _TINY, _upright)
        self.size = QSizeF(whole)

    @cached_property
    def _small(self) -> QImage:
        if not is_kept(self._data, _SMALL):
            # It is on a table, and being decoded anyway. Its first roll on the TV would decode it again.
            _medium(self._data)
        return miniature(self._data, _SMALL, _upright).image

    @cached_property
    def lightness(self) -> float:
        patches = self._tiny.scaled(24, 14, mode=Qt.TransformationMode.SmoothTransformation)
        return max(qGray(patches.pixel(x, y)) for x in range(24) for y in range(14)) / 255

    def at_least(self, width: float) -> QImage:
        side = width * _TINY / self._tiny.width()
        if width <= self._tiny.width():
            return self._tiny
        if side <= _SMALL:
            return self._small
        return _medium(self._data) if side <= 2 * _SMALL else _upright(self._data)


# By content, so that the master's table and the players' screen share them.
_picture = lru_cache(maxsize=_MOST_PICTURES)(_Picture)


def _paler(image: QImage) -> QImage:
    pale = QImage(image.size(), QImage.Format.Format_RGB32)
    pale.fill(Qt.GlobalColor.white)
    with QPainter(pale) as painter:
        painter.setOpacity(0.75)
        painter.drawImage(0, 0, image)
        # Screening a picture with itself lifts its middle tones and keeps its darkest lines.
        painter.setOpacity(1)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Screen)
        painter.drawImage(0, 0, image)
    return pale


class Pictures:
    """Card pictures by key. An unreadable one is simply absent, and its card shows an emblem."""

    def __init__(
        self, read: Callable[[str], bytes | None] = lambda _key: None, queue: Queue | None = None
    ) -> None:
        """Without a `queue`, every picture is decoded as it is painted."""
        self.read, self.queue = read, queue
        # Those whose small copies are ready, and who waits for those that are being made.
        self._warm: set[str] = set()
        self._waiting: dict[str, set[Callable[[], object]]] = {}
        self._decoded = lru_cache(maxsize=_MOST_PICTURES)(self._decode)
        # What was read to ask whether it is kept, so that it is not read again to be painted.
        self._just_read: dict[str, bytes] = {}

    def _decode(self, key: str) -> _Picture | None:
        data = self._just_read.pop(key, None) or (self.read(key) if key else None)
        picture = _picture(data) if data else None
        return None if picture is None or picture.size.isEmpty() else picture

    def decode(
        self, key: str, widths: tuple[float, ...] = (_TINY + 1, _SMALL + 1, math.inf)
    ) -> QImage | None:
        """For another thread. Makes its copies of those widths, and returns the last."""
        picture = self._decoded(key)
        return [picture.at_least(width) for width in widths][-1] if picture else None

    def is_warm(self, key: str, then: Callable[[], object]) -> bool:
        """Whether it can be painted small at no cost. If not, `then` is called once it can."""

        def warmed(_image: object) -> None:
            self._warm.add(key)
            for tell in self._waiting.pop(key):
                tell()

        if not key or not self.queue or key in self._warm:
            return True
        if key in self._waiting:
            self._waiting[key].add(then)
        else:
            self._waiting[key] = {then}
            self.queue(partial(self.decode, key, (_TINY + 1,)), warmed)
        return False

    def _is_put_off(self, key: str) -> bool:
        """In an `unhurried` painting, one that was never decoded is left to another thread."""
        if not (key and self.queue and (sketch := current_sketch())) or key in self._warm:
            return False
        if key not in self._waiting:
            if not (data := self.read(key)):
                return False
            if is_kept(data, _SMALL):
                self._warm.add(key)
                self._just_read = {key: data}
                return False
        sketch.gaps += 1
        return not self.is_warm(key, sketch.paint_again)

    def size_of(self, key: str) -> QSizeF:
        """Invalid for a picture that is absent."""
        picture = self._decoded(key)
        return QSizeF(picture.size) if picture else QSizeF()

    def lightness(self, key: str) -> float:
        """Of its lightest part, from 0 to 1."""
        picture = self._decoded(key)
        return picture.lightness if picture else 0

    def paint(self, painter: QPainter, key: str, box: QRectF, *, face: bool = False) -> bool:
        """Fills `box`, cropping. With `face`, a tall picture is cropped closer, around the head."""
        picture = None if self._is_put_off(key) else self._decoded(key)
        if picture is None:
            return False
        whole, size = picture.size, pixels(painter, box.size()).expandedTo(QSize(1, 1))
        part = box.size().scaled(whole, Qt.AspectRatioMode.KeepAspectRatio)
        part *= 0.62 if face and whole.height() > whole.width() else 1
        left, top = (
            (whole.width() - part.width()) / 2,
            (whole.height() - part.height()) * (0.2 if face else 0.35),
        )
        image = picture.at_least(size.width() * whole.width() / max(1, part.width()))
        shrink = QTransform.fromScale(image.width() / whole.width(), image.height() / whole.height())
        cropped = image.copy(
            shrink.mapRect(QRectF(left, top, part.width(), part.height())).toRect() & image.rect()
        )
        # Averaged down first: the painter's own filter would make the engraved lines shimmer.
        scaled = cropped.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        painter.drawImage(box, _paler(scaled) if theme().outlined else scaled)
        return True
