"""A map whole and without fog, with its rooms named and its pins numbered, for the master alone."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from vtt.features.maps.card import MapCard
from vtt.platform.i18n import localise
from vtt.qt.art.cache import Pictures
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import paint_oval, square_at, use_colours
from vtt.qt.art.theme import theme
from vtt.qt.maps.geometry import fitting, polygon_of
from vtt.qt.maps.tags import paint_tag, tag_box
from vtt.qt.maps.terrain import paint_plan_lines, paint_sheet


def plan_size(card: MapCard, room: QSizeF) -> QSizeF:
    return QSizeF(*card.size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)


def paint_plan(painter: QPainter, box: QRectF, card: MapCard, pictures: Pictures, letters: int) -> None:
    """In the middle of `box`. `letters` is the size of its words."""
    bounds = QRectF(0, 0, *card.size)
    to_box = fitting(bounds, box)
    whole = to_box.mapRect(bounds)
    painter.save()
    if not pictures.paint(painter, card.picture, whole):
        paint_sheet(painter, whole)
        painter.save()
        painter.setClipRect(whole)
        painter.setTransform(to_box, True)
        paint_plan_lines(painter, card.walls, ((door.ends, door.open) for door in card.doors), card.square)
        painter.restore()
    use_colours(painter, edge=theme().accent, width=letters / 10)
    painter.drawRect(whole)
    for room in card.rooms:
        name, width = localise(room.name), to_box.map(polygon_of(room.corners)).boundingRect().width()
        tag = tag_box(to_box.map(QPointF(*room.samples()[0])), name, letters, max(5, round(width / letters)))
        paint_tag(painter, tag, name, theme().text)
    for number, pin in enumerate(card.pins, start=1):
        disc = square_at(to_box.map(QPointF(*pin.at)), letters * 1.5)
        paint_oval(painter, disc, theme().band, "white", letters / 10)
        write(
            painter,
            disc.translated(0, -letters / 16),
            str(number),
            body_font(letters * 1.1, bold=True),
            "white",
        )
    painter.restore()
