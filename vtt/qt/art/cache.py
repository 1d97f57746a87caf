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
    QPaintEngine,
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
_MOST_PICTURES, _TINY, _SMALL, _MEDIUM = 48, 100, 300, 600
_LARGEST = 4096
_PRINTED_CARD = 1000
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


class _Picture:
    """Decoding takes a whole frame and the result is large, so what is kept is mostly a small copy.

    A key names one picture for good, so its copies are found without reading it.
    """

    def __init__(self, name: bytes, read: Callable[[], bytes | None]) -> None:
        self._name, self._read = name, read
        self._tiny, whole = miniature(self._name, _TINY, self._whole)
        self.size = QSizeF(whole)

    def _whole(self, _name: bytes = b"") -> QImage:
        return _upright(data) if (data := self._read()) else QImage()

    def _copy(self, side: int) -> QImage:
        return miniature(self._name, side, self._whole).image

    @cached_property
    def _small(self) -> QImage:
        if not is_kept(self._name, _SMALL):
            # It is on a table, and being decoded anyway. Its first roll on the TV would decode it again.
            self._copy(_MEDIUM)
        return self._copy(_SMALL)

    @cached_property
    def lightness(self) -> float:
        patches = self._tiny.scaled(24, 14, mode=Qt.TransformationMode.SmoothTransformation)
        return max(qGray(patches.pixel(x, y)) for x in range(24) for y in range(14)) / 255

    def _side_for(self, width: float) -> float:
        """Of the smallest copy that is so wide."""
        needed = width * _TINY / self._tiny.width()
        return next((side for side in (_TINY, _SMALL, _MEDIUM) if needed <= side), math.inf)

    def lacks_copy(self, width: float) -> bool:
        side = self._side_for(width)
        on_disk = side == _MEDIUM or (side == _SMALL and "_small" not in vars(self))
        return on_disk and not is_kept(self._name, int(side))

    def at_least(self, width: float) -> QImage:
        if (side := self._side_for(width)) <= _SMALL:
            return self._tiny if side == _TINY else self._small
        return self._copy(_MEDIUM) if side == _MEDIUM else self._whole()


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
        self,
        read: Callable[[str], bytes | None] = lambda _key: None,
        queue: Queue | None = None,
        shrunk_to: int = 0,
    ) -> None:
        """Without a `queue`, every picture is decoded as it is painted.

        If `read` gives pictures that have been `shrunk_to` some size, their copies are kept apart.
        """
        self.read, self.queue, self._shrunk_to = read, queue, shrunk_to
        # By key and width: the copies that another thread has made, and who waits for those being made.
        self._made: set[tuple[str, float]] = set()
        self._waiting: dict[tuple[str, float], set[Callable[[], object]]] = {}
        self._decoded = lru_cache(maxsize=_MOST_PICTURES)(self._decode)
        self._in_memory = WeakValueDictionary[str, _Picture]()

    def _name(self, key: str) -> bytes:
        return f"{self._shrunk_to} {key}".encode()

    def _decode(self, key: str) -> _Picture | None:
        if not key or (picture := _Picture(self._name(key), lambda: self.read(key))).size.isEmpty():
            return None
        self._in_memory[key] = picture
        return picture

    def decode(
        self, key: str, widths: tuple[float, ...] = (_TINY + 1, _SMALL + 1, math.inf)
    ) -> QImage | None:
        """For another thread. Makes its copies of those widths, and returns the last."""
        picture = self._decoded(key)
        return [picture.at_least(width) for width in widths][-1] if picture else None

    def is_warm(self, key: str, then: Callable[[], object], width: float = _TINY + 1) -> bool:
        """Whether it can be painted small at no cost. If not, `then` is called once it can."""

        def warmed(_image: object) -> None:
            self._made.add(copy)
            for tell in self._waiting.pop(copy):
                tell()

        if not key or not self.queue or (copy := (key, width)) in self._made:
            return True
        if copy in self._waiting:
            self._waiting[copy].add(then)
        else:
            self._waiting[copy] = {then}
            self.queue(partial(self.decode, key, (width,)), warmed)
        return False

    def _put_off(self, key: str, width: float = _TINY + 1) -> bool:
        """In an `unhurried` painting, decoding is left to another thread."""
        if not (sketch := current_sketch()) or self.is_warm(key, sketch.paint_again, width):
            # A crowd may push its copy out of the cache, and then it is to be put off again.
            self._made.discard((key, width))
            return False
        sketch.gaps += 1
        return True

    def _needs_decoding(self, key: str) -> bool:
        return bool(key) and key not in self._in_memory and not is_kept(self._name(key), _TINY)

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
        picture = None if self._needs_decoding(key) and self._put_off(key) else self._decoded(key)
        if picture is None:
            return False
        whole, size = picture.size, pixels(painter, box.size()).expandedTo(QSize(1, 1))
        part = box.size().scaled(whole, Qt.AspectRatioMode.KeepAspectRatio)
        part *= 0.62 if face and whole.height() > whole.width() else 1
        left, top = (
            (whole.width() - part.width()) / 2,
            (whole.height() - part.height()) * (0.2 if face else 0.35),
        )
        width = size.width() * whole.width() / max(1, part.width())
        # Blurred for a moment, if its sharp copy has yet to be made.
        image = picture.at_least(0 if picture.lacks_copy(width) and self._put_off(key, width) else width)
        if image.isNull():
            return False
        shrink = QTransform.fromScale(image.width() / whole.width(), image.height() / whole.height())
        cropped = image.copy(
            shrink.mapRect(QRectF(left, top, part.width(), part.height())).toRect() & image.rect()
        )
        if painter.paintEngine().type() == QPaintEngine.Type.Pdf and size.width() > max(
            cropped.width(), _PRINTED_CARD
        ):
            # Enlarging it to fill a page would only make the file larger and slower to write.
            size = cropped.size()
        # Averaged down first: the painter's own filter would make the engraved lines shimmer.
        scaled = cropped.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        painter.drawImage(box, _paler(scaled) if theme().outlined else scaled)
        return True
