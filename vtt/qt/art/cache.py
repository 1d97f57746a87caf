"""Pictures cached by pixel size, so that a frame only copies pixels."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from PySide6.QtCore import QBuffer, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QPainter, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer

from vtt.qt.art.theme import theme
from vtt.resources import ASSETS

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
CACHE_KILOBYTES = 64 * 1024
_LARGEST = QSize(4096, 4096)


def rendered(key: object, size: QSize, units: QSizeF, paint: Callable[[QPainter], None]) -> QPixmap:
    """`paint` draws in a box of `units`. `key` must name all that it depends on, apart from the theme."""
    name = f"{key!r} {size.width()} {size.height()} {theme().frame}"
    pixmap = QPixmap()
    if not QPixmapCache.find(name, pixmap):
        pixmap = QPixmap(size.expandedTo(QSize(1, 1)))
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(pixmap.width() / units.width(), pixmap.height() / units.height())
            paint(painter)
        QPixmapCache.insert(name, pixmap)
    return pixmap


def pixels(painter: QPainter, size: QSizeF) -> QSize:
    """How many device pixels a box covers, on whichever screen and view is being painted."""
    transform = painter.deviceTransform()
    return (size * math.hypot(transform.m21(), transform.m22())).toSize()


def stamp(painter: QPainter, box: QRectF, pixmap: QPixmap) -> None:
    painter.drawPixmap(box, pixmap, QRectF(pixmap.rect()))


@cache
def drawing(name: str) -> QSvgRenderer:
    return QSvgRenderer(str(ASSETS / f"{name}.svg"))


def _upright(data: bytes) -> QImage:
    """The workshop stores pictures ready to show, but a photo can be put in a pack's folder as it is."""
    source = QBuffer()
    source.setData(data)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    if reader.size().boundedTo(_LARGEST) != reader.size():
        reader.setScaledSize(reader.size().scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
    image, screen = reader.read(), QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    if image.colorSpace().isValid() and image.colorSpace() != screen:
        converted = image.convertedToColorSpace(screen, QImage.Format.Format_ARGB32)
        return image if converted.isNull() else converted
    return image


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

    def __init__(self, read: Callable[[str], bytes | None] = lambda _key: None) -> None:
        self.read = read
        self._decoded = lru_cache(maxsize=8)(self._decode)

    def _decode(self, key: str) -> QImage:
        data = self.read(key) if key else None
        return _upright(data) if data else QImage()

    def size_of(self, key: str) -> QSizeF:
        """Invalid for a picture that is absent."""
        image = self._decoded(key)
        return QSizeF() if image.isNull() else QSizeF(image.size())

    def paint(self, painter: QPainter, key: str, box: QRectF, *, face: bool = False) -> bool:
        """Fills `box`, cropping. With `face`, a tall picture is cropped closer, around the head."""
        image = self._decoded(key)
        if image.isNull():
            return False
        whole = QSizeF(image.size())
        part = box.size().scaled(whole, Qt.AspectRatioMode.KeepAspectRatio)
        part *= 0.62 if face and whole.height() > whole.width() else 1
        left, top = (
            (whole.width() - part.width()) / 2,
            (whole.height() - part.height()) * (0.2 if face else 0.35),
        )
        cropped = image.copy(QRectF(left, top, part.width(), part.height()).toRect())
        # Averaged down first: the painter's own filter would make the engraved lines shimmer.
        size = pixels(painter, box.size()).expandedTo(QSize(1, 1))
        scaled = cropped.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        painter.drawImage(box, _paler(scaled) if theme().outlined else scaled)
        return True
