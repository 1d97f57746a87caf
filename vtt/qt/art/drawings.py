"""The program's own SVG drawings. The deck's are fine enough to stall a frame, so copies of them are kept."""

from functools import cache, lru_cache, partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from vtt.platform.resources import ASSETS
from vtt.qt.art.cache import pixels, stamp
from vtt.qt.art.miniatures import is_kept, miniature
from vtt.qt.art.reading import reader_of


@cache
def drawing(name: str) -> QSvgRenderer:
    return QSvgRenderer(str(ASSETS / f"{name}.svg"))


def _kept_sides(name: str) -> tuple[int, ...]:
    """In pixels. At every reveal the back fills the TV, which may be a 4K one.

    None is a portrait's size, so that no crowd of portraits pushes them out of the cache.
    """
    return (304, 608, 1000, 2000) if name == "back" else (304, 608)


def _source(name: str) -> bytes:
    return (ASSETS / "deck" / f"{name}.svg").read_bytes()


def _rasterised(side: int, svg: bytes) -> QImage:
    # A reader lets other Python threads run meanwhile, which a renderer does not.
    with reader_of(svg, b"svg") as reader:
        reader.setScaledSize(reader.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio))
        return reader.read()


def _scenery_width(needed: int) -> int:
    return next((width for width in (480, 1440, 1920) if width >= needed), 3840)


@lru_cache(maxsize=3)
def _scenery(name: str, width: int) -> QImage:
    return _rasterised(width, (ASSETS / "scenes" / f"{name}.svg").read_bytes())


def prepare_scenery(name: str, width: int) -> None:
    """For a thread of its own, or the TV and its preview would stall at the end of the first fight."""
    for needed in (0, width):
        _scenery(name, _scenery_width(needed))


def paint_scenery_drawing(painter: QPainter, name: str, box: QRectF) -> None:
    size = pixels(painter, box.size())
    image = _scenery(name, _scenery_width(size.width()))
    painter.drawImage(box, image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))


def prepare_deck() -> None:
    """For a thread of its own. Otherwise each court card stalls in mid-air when it is first dealt."""
    for file in (ASSETS / "deck").glob("*.svg"):
        svg = file.read_bytes()
        for side in _kept_sides(file.stem):
            if not is_kept(svg, side):
                miniature(svg, side, partial(_rasterised, side))


def paint_deck_drawing(painter: QPainter, name: str, box: QRectF) -> None:
    """Reduced from a kept copy. Paper gets the drawing itself."""
    size = pixels(painter, box.size()).expandedTo(QSize(1, 1))
    needed, sides = max(size.width(), size.height()), _kept_sides(name)
    if needed > sides[-1] or painter.paintEngine().type() != QPaintEngine.Type.Raster:
        drawing(f"deck/{name}").render(painter, box)
        return
    # The smallest copy has lost detail of its own, unless it is halved.
    side = sides[0] if 2 * needed <= sides[0] else next(side for side in sides[1:] if side >= needed)
    copy = miniature(_source(name), side, partial(_rasterised, side)).image
    stamp(painter, box, QPixmap.fromImage(copy.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)))
