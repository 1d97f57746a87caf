"""The map as the players may see it, as one picture for a chat."""

from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from vtt.campaign.views import maps
from vtt.display import MapView, Theme
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures, smooth_painter
from vtt.qt.art.shapes import square_at
from vtt.qt.art.theme import theme
from vtt.qt.context.context import Context
from vtt.qt.maps.chips import paint_chip
from vtt.qt.maps.plates import FoggedPlate, Shot, fogged
from vtt.qt.maps.tags import paint_shapes
from vtt.qt.pages.map.pixels import MapPixels
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain, tell

# In pixels, of the whole picture and of a square; in squares, the fog that is left around what is clear.
_LARGEST, _SQUARE, _BORDER = QSizeF(1600, 1600), 110, 1


def shot_for_chat(view: MapView, colours: Theme) -> Shot | None:
    """Just the part that has been revealed, if any has."""
    fog, width = view.fog, view.fog.columns // 8
    rows = [int.from_bytes(fog.bits[row * width : (row + 1) * width]) for row in range(fog.rows)]
    clear, across = [place for place, bits in enumerate(rows) if bits], 0
    for bits in rows:
        across |= bits
    if not clear:
        return None
    left, right = fog.columns - across.bit_length(), fog.columns + 1 - (across & -across).bit_length()
    area = QRectF(QPointF(left, clear[0]) * fog.cell, QPointF(right, clear[-1] + 1) * fog.cell)
    border = _BORDER * view.square
    area.adjust(-border, -border, border, border)
    largest = _LARGEST.boundedTo(area.size() * (_SQUARE / view.square))
    size = area.size().scaled(largest, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSizeF(1, 1))
    return Shot(view, area, size.toSize(), colours)


def with_chips(plate: FoggedPlate, pictures: Pictures) -> QImage:
    view, to_pixels, image = plate.shot.view, plate.shot.to_pixels, plate.image.copy()
    with smooth_painter(image) as painter:
        paint_shapes(painter, view.shapes, to_pixels, 22, QRectF(image.rect()))
        for chip in view.chips:
            box = square_at(to_pixels.map(QPointF(*chip.at)), max(24, chip.size * to_pixels.m11() * 0.94))
            paint_chip(painter, box, chip, pictures)
    return image


class MapCopier(QObject):
    """It works whether or not the map is on show, and speaks in the window of its `owner`."""

    def __init__(self, context: Context, owner: QWidget) -> None:
        super().__init__(owner)
        self._context, self._owner = context, owner
        self._pixels, self._job = MapPixels(self), Job(self)
        self._pixels.loaded.connect(self.copy)

    def copy(self) -> None:
        view = self._context.ask(maps.for_players)
        if not (view and (shot := shot_for_chat(view, theme()))):
            self._let_go()
            explain(self._owner.window(), _("Nothing of the map has been revealed yet."))
            return
        self._pixels.load(view.picture, self._context.pictures.read)
        if self._pixels.ready:
            self._job.run(partial(fogged, shot, self._pixels.levels), self._hand_to_clipboard)

    def _let_go(self) -> None:
        """A large map takes a hundred megabytes."""
        self._pixels.load("", self._context.pictures.read)

    def _hand_to_clipboard(self, plate: FoggedPlate) -> None:
        self._let_go()
        QGuiApplication.clipboard().setImage(with_chips(plate, self._context.pictures))
        tell(self._owner.window(), _("The players’ map is copied. Paste it in the chat."))
