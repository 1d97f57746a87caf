"""The base of everything that lies on a table."""

from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPixmap
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from vtt.qt.art.cache import SMOOTH, scale_of, smooth_painter, stamp
from vtt.qt.art.lettering import CENTRE, extent, write
from vtt.qt.art.shelf import BACKDROPS, LIKENESSES
from vtt.qt.art.theme import theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.scene.frame_budget import FrameBudget
from vtt.qt.scene.motion import GLIDE, Motion, between

# Stacking order
RESTING, IN_HAND, FLYING, DRAGGED = range(4)
_SMALLEST = QSizeF(1, 1)
# In pixels. A larger picture is shared only by a sprite that `is_lasting`.
_LARGEST_SHARED = 400_000


class _Likeness(NamedTuple):
    """A sprite as one view last painted it. `area` is what the pixels cover, in the sprite's own units."""

    looks: object
    scale: float
    size: QSizeF
    area: QRectF
    pixmap: QPixmap


class Sprite(QGraphicsRectItem):
    """Has a box rather than a scale, so that it is painted sharp at its real size.

    Qt's rectangle holds its bounds, so that the scene can find them without calling Python.
    """

    # How far shadows and labels may reach outside the box, in box heights.
    OVERHANG = 0.15

    budget: FrameBudget

    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)
        self._size = QSizeF(1, 1)
        # Where it is or is going to be.
        self.home = QRectF()
        self._likenesses: dict[int, _Likeness] = {}
        self._announced: tuple[object, object] = None, None

    @property
    def box(self) -> QRectF:
        return QRectF(0, 0, self._size.width(), self._size.height())

    @property
    def place(self) -> QRectF:
        return QRectF(self.pos(), self._size)

    def margins(self) -> QMarginsF:
        reach = self._size.height() * self.OVERHANG + 2
        return QMarginsF(reach, reach, reach, reach)

    def shape(self) -> QPainterPath:
        outline = QPainterPath()
        outline.addRect(self.box)
        return outline

    def move(self, place: QRectF) -> None:
        resized = place.size() != self._size
        if resized or place.topLeft() != self.pos():
            self._occupy(place, reshaped=resized)

    def _bounds(self) -> QRectF:
        return self.box.marginsAdded(self.margins())

    def _occupy(self, place: QRectF, *, reshaped: bool) -> None:
        before = self.sceneBoundingRect()
        if reshaped:
            self._size = place.size().expandedTo(_SMALLEST)
            self.setRect(self._bounds())
        self.setPos(place.topLeft())
        # A new sprite has no old place, and Qt takes a null rectangle for the whole scene.
        moved = not before.isNull() and before != self.sceneBoundingRect()
        if moved and self.isVisible() and (scene := self.scene()):
            # Qt forgets the old place if the view is painted before the scene has reported the move.
            # Asked before the move, this would be painted as a frame of its own.
            scene.update(before)

    def put(self, place: QRectF) -> None:
        self.home = place
        self.move(place)

    def glide(self, motion: Motion, place: QRectF, duration: float = GLIDE, delay: float = 0) -> None:
        start, self.home = self.place, place
        if start != place:
            motion.play(lambda progress: self.move(between(start, place, progress)), duration, delay)

    def fade_out(self, motion: Motion, duration: float = GLIDE, delay: float = 0) -> None:
        motion.play(lambda progress: self.setOpacity(1 - progress), duration, delay, self.leave)

    def leave(self) -> None:
        if self.scene():
            self.scene().removeItem(self)

    def looks(self) -> object:
        """All that `draw` depends on, apart from size and theme. None has it drawn in every frame."""
        return None

    def is_lasting(self) -> bool:
        """Whether the same large picture of it comes back all evening."""
        return False

    def sign(self) -> object:
        """All that `draw_sign` depends on; false if there is nothing to draw."""
        return None

    def sign_areas(self) -> Sequence[QRectF]:
        """All that any sign of it may cover."""
        return [self.rect()]

    def refresh(self) -> None:
        """Asks for a repaint, unless it looks as it did when last asked or painted."""
        (looked, signed), self._announced = self._announced, (self.looks(), self.sign())
        looks, sign = self._announced
        if looks != looked:
            self.update()
        elif sign != signed and self.isVisible() and (scene := self.scene()):
            # An item holds one such rectangle only. Asked first, the scene would paint a frame of its own.
            first, *others = self.sign_areas()
            self.update(first)
            for area in others:
                scene.update(self.mapRectToScene(area))

    def paint(
        self, painter: QPainter, _option: QStyleOptionGraphicsItem, view: QWidget | None = None
    ) -> None:
        looks, sign = self._announced = self.looks(), self.sign()
        if sign:
            painter.save()
        if looks is None:
            self.draw(painter)
        else:
            self._paint_likeness(painter, looks, view)
        if sign:
            painter.restore()
            self.draw_sign(painter)

    def _paint_likeness(self, painter: QPainter, looks: object, view: QWidget | None) -> None:
        looks, scale, kept = (looks, theme().frame), scale_of(painter), self._likenesses.get(id(view))
        if kept and kept.looks == looks:
            if kept.size == self._size and abs(kept.scale - scale) < 1e-6:
                stamp(painter, kept.area, kept.pixmap)
                return
            # The right picture at the wrong size will do for a moment. A wrong picture never does.
            if view is not None and self._make_do(painter, kept):
                return
        start = perf_counter()
        with unhurried(self) as sketch:
            kept = self._likeness(looks, scale)
        if not sketch.gaps:
            self._likenesses[id(view)] = kept
        self.budget.charge(start)
        stamp(painter, kept.area, kept.pixmap)

    def _make_do(self, painter: QPainter, kept: _Likeness) -> bool:
        if self._size != self.home.size().expandedTo(_SMALLEST):
            # It is still growing, and many may arrive in the same frame.
            self.budget.ration()
        elif self.budget.exhausted:
            self.budget.postpone(self)
            # Filtering takes three times as long, for a picture that is about to be replaced.
            painter.setRenderHints(SMOOTH, False)
        else:
            return False
        if kept.size != self._size:
            painter.scale(self._size.width() / kept.size.width(), self._size.height() / kept.size.height())
        painter.drawPixmap(kept.area, kept.pixmap, kept.pixmap.rect())
        return True

    def _likeness(self, looks: object, scale: float) -> _Likeness:
        bounds = self.rect()
        # Rounded inwards, so that no pixel lands outside the bounds, with the box on a whole pixel.
        left, top = int(bounds.left() * scale), int(bounds.top() * scale)
        width, height = int(bounds.right() * scale) - left or 1, int(bounds.bottom() * scale) - top or 1
        area = QRectF(left / scale, top / scale, width / scale, height / scale)

        def make() -> QPixmap:
            pixmap = QPixmap(width, height)
            pixmap.fill(Qt.GlobalColor.transparent)
            with smooth_painter(pixmap) as painter:
                painter.translate(-left, -top)
                painter.scale(scale, scale)
                self.draw(painter)
            return pixmap

        # Sprites that look alike, such as cards face down, share one picture.
        key = type(self), looks, self._size.toTuple(), self.home.size().toTuple(), scale
        shelf = LIKENESSES if width * height < _LARGEST_SHARED else BACKDROPS if self.is_lasting() else None
        pixmap = shelf.get(key, make) if shelf else make()
        return _Likeness(looks, scale, self._size, area, pixmap)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def draw_sign(self, painter: QPainter) -> None:
        """Over the kept picture, in every frame: for something small that changes at every turn."""


class Caption(Sprite):
    """Plain text in a box; never HTML."""

    def __init__(self, align: Qt.AlignmentFlag = CENTRE, *, wrap: bool = False) -> None:
        super().__init__()
        self.text = ""
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self._font, self._colour = QFont(), QColor()
        self._style: object = None
        self._align, self._wrap = align, wrap

    def say(self, text: str, place: QRectF, font: QFont, colour: str) -> None:
        weight = font.variableAxisValue(QFont.Tag("wght"))
        style = font.toString(), weight, colour, self._align, self._wrap
        if (text, style, place) != (self.text, self._style, self.place):
            self.text, self._font, self._colour, self._style = text, font, QColor(colour), style
            self.home = place
            self._occupy(place, reshaped=True)
            self.setFlag(self.GraphicsItemFlag.ItemHasNoContents, not text)
            self.refresh()

    def _bounds(self) -> QRectF:
        """Only its words, since its box may span half of the TV."""
        if not self.text:
            return QRectF()
        lean = self._font.pixelSize() * 0.3
        words = extent(self.box, self.text, self._font, self._align, wrap=self._wrap)
        return words.adjusted(-lean, -lean / 2, lean, lean / 2)

    def looks(self) -> object:
        return self.text, self._style

    def draw(self, painter: QPainter) -> None:
        drop = self._font.pixelSize() / 24
        for offset, colour in ((drop, QColor(0, 0, 0, 170)), (0, self._colour)):
            box = self.box.translated(offset, offset)
            write(painter, box, self.text, self._font, colour, self._align, wrap=self._wrap)
