"""Felt, scenery, shadows and round portraits."""

import random
from functools import cache

from PySide6.QtCore import QMarginsF, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGradient,
    QImage,
    QPainter,
    QPixmap,
)

from vtt.display import Front, kind_name
from vtt.qt.art.cache import SMOOTH, Pictures, pixels, rendered, scale_of, stamp
from vtt.qt.art.cards import paint_emblem
from vtt.qt.art.drawings import paint_scenery_drawing
from vtt.qt.art.shapes import centred, linear, paint_circle, radial, use_colours
from vtt.qt.art.theme import faded, fading, theme

# Under words. On anything lighter, the theme's text would lose its contrast.
_LIGHTEST_GROUND = 0.22


@cache
def _grain() -> QImage:
    side = 128
    noise = QImage(random.Random(0).randbytes(side * side), side, side, QImage.Format.Format_Grayscale8)
    return noise.convertToFormat(QImage.Format.Format_RGB32)


def paint_felt(painter: QPainter, box: QRectF, scale: float | None = None) -> None:
    """`scale` is its pixels to a unit, if not the painter's."""
    size = (box.size() * (scale or scale_of(painter))).toSize().expandedTo(QSize(1, 1))

    def paint(felt: QPainter) -> None:
        felt.setRenderHints(SMOOTH, False)
        light = radial(QPointF(0.5, 0.45), 0.78, {0.15: theme().felt, 1: theme().felt_edge})
        light.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
        felt.fillRect(QRect(QPoint(), size), light)
        felt.setOpacity(0.025)
        felt.fillRect(QRect(QPoint(), size), QBrush(_grain()))

    hints = painter.renderHints()
    # Filtering it on a zoomed table would take a quarter of the frame.
    painter.setRenderHints(SMOOTH, False)
    stamp(painter, box, rendered("felt", size, QSizeF(size), paint, opaque=True))
    painter.setRenderHints(hints)


def paint_scenery(painter: QPainter, box: QRectF) -> None:
    """Fills `box`, cropping the sky or the sides."""

    def paint(canvas: QPainter) -> None:
        whole = QSizeF(16, 9).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        place = QRectF(
            (box.width() - whole.width()) / 2, box.height() - whole.height(), whole.width(), whole.height()
        )
        paint_scenery_drawing(canvas, theme().backdrop, place)

    stamp(painter, box, rendered("scenery", pixels(painter, box.size()), box.size(), paint, opaque=True))


def paint_backdrop(
    painter: QPainter,
    box: QRectF,
    pictures: Pictures,
    picture: str,
    *,
    dimmed: bool,
    scale: float | None = None,
) -> None:
    """`dimmed` is for when cards or words lie on it. The lighter the picture, the more it is dimmed."""
    if not pictures.size_of(picture).isValid():
        if dimmed:
            paint_felt(painter, box, scale)
        else:
            paint_scenery(painter, box)
        return

    def paint(canvas: QPainter) -> None:
        pictures.paint(canvas, picture, box)
        enough = 1 - _LIGHTEST_GROUND / max(_LIGHTEST_GROUND, pictures.lightness(picture))
        middle, edge = max(0.2, enough) if dimmed else 0, max(0.5, enough)
        # The heading is always there, and so are the heroes.
        darkness = {0: 0.8, 0.125: edge, 0.2: (edge + 2 * middle) / 3, 0.32: middle, 0.72: middle, 1: 0.75}
        canvas.fillRect(box, linear(box.topLeft(), box.bottomLeft(), fading("black", darkness)))

    size = (box.size() * (scale or scale_of(painter))).toSize()
    stamp(painter, box, rendered(("backdrop", picture, dimmed), size, box.size(), paint, opaque=True))


def paint_halo(painter: QPainter, box: QRectF, colour: str, spread: float, strength: float) -> None:
    """A soft shadow or glow around a card. Pre-rendered: a live blur costs fifteen times as much."""
    units = QSizeF(100, 100 * box.height() / box.width())
    reach = round(100 * spread / box.width()) + 1
    margins = QMarginsF(reach, reach, reach, reach)

    def paint(canvas: QPainter) -> None:
        use_colours(canvas, faded(colour, strength / 7))
        for layer in range(10):
            inset = reach * layer / 8
            shape = QRectF(0, 0, units.width() + 2 * reach, units.height() + 2 * reach)
            canvas.drawRoundedRect(
                shape.adjusted(inset, inset, -inset, -inset), 7 + reach - inset, 7 + reach - inset
            )

    whole = units.grownBy(margins)
    pixmap = rendered(("halo", colour, reach, strength), whole.toSize(), whole, paint)
    area = box.marginsAdded(margins * (box.width() / 100))
    if isinstance(painter.device(), QPixmap):
        # Stretching it is slow, and a sprite's next picture will want the same size again.
        small = pixmap
        pixmap = rendered(
            ("halo", colour, reach, strength, "stretched"),
            pixels(painter, area.size()),
            whole,
            lambda canvas: canvas.drawPixmap(
                QRectF(0, 0, whole.width(), whole.height()), small, small.rect()
            ),
        )
    stamp(painter, area, pixmap)


def stamp_portrait(painter: QPainter, box: QRectF, front: Front, pictures: Pictures) -> None:
    stamp(painter, box, portrait_pixmap(front, pictures, pixels(painter, box.size()).width()))


def portrait_pixmap(front: Front, pictures: Pictures, side: int) -> QPixmap:
    box = QRectF(0, 0, 100, 100)

    def paint(painter: QPainter) -> None:
        if not pictures.paint(painter, front.picture, box, face=front.emblem not in ("clue", "handout")):
            paint_emblem(painter, box.adjusted(-15, -15, 15, 15), front.name, front.emblem)
        elif front.emblem == "handout" and (size := pictures.size_of(front.picture)).height() > size.width():
            # The middle of a page may be blank, so it is shown whole, as a sheet.
            sheet = centred(size.scaled(74, 74, Qt.AspectRatioMode.KeepAspectRatio), box.center())
            painter.fillRect(box, QColor(theme().band))
            pictures.paint(painter, front.picture, sheet)
        # A clip would leave a jagged edge; a wide ring that erases does not.
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        paint_circle(painter, box.center(), 68, edge="black", width=40)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        paint_circle(painter, box.center(), 48, edge=theme().accent, width=3.5)

    # Like creatures share one.
    return rendered(
        ("portrait", front.picture, front.emblem, kind_name(front.name)), QSize(side, side), box.size(), paint
    )
