"""A list whose rows are pictures with a title: scenarios, scenes and encounters."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from vtt.display import Front
from vtt.qt.art.cache import SMOOTH, Pictures, pixels, rendered, stamp
from vtt.qt.art.cards import ASPECT, face_pixmap
from vtt.qt.art.lettering import LEFT, body_font, write
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.surfaces import paint_felt
from vtt.qt.art.theme import faded, theme
from vtt.qt.models.rows import Index
from vtt.qt.widgets.keyed_list import KeyedList

_MOST_FACES = 3


class Banner(NamedTuple):
    title: str
    caption: str = ""
    picture: str = ""
    faces: tuple[Front, ...] = ()
    faulty: bool = False


def paint_picture(painter: QPainter, box: QRectF, pictures: Pictures, key: str) -> None:
    """With round corners. Without a picture, it is the felt."""
    inside = QRectF(QPointF(), box.size())

    def paint(canvas: QPainter) -> None:
        if not pictures.paint(canvas, key, inside):
            paint_felt(canvas, inside)
        # A clip would leave the corners jagged.
        corners = QPainterPath()
        corners.addRect(inside.adjusted(-2, -2, 2, 2))
        corners.addRoundedRect(inside, 6, 6)
        canvas.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        canvas.fillPath(corners, QColor("black"))

    stamp(painter, box, rendered(("rounded", key), pixels(painter, box.size()), box.size(), paint))


def paint_banner(painter: QPainter, box: QRectF, banner: Banner, pictures: Pictures, chosen: bool) -> None:
    colours, line = theme(), text_size() + 5
    paint_picture(painter, box, pictures, banner.picture)
    shade = QLinearGradient(0, box.bottom() - 3.2 * line, 0, box.bottom() - line)
    shade.setColorAt(0, faded(colours.field, 0))
    shade.setColorAt(1, faded(colours.field, 0.88))
    painter.setPen(QPen(QColor(colours.bright if chosen else colours.line), 2.5 if chosen else 1))
    painter.setBrush(shade)
    painter.drawRoundedRect(box, 6, 6)
    card = QRectF(0, 0, (box.height() - 12) * ASPECT, box.height() - 12)
    card.moveTopRight(box.topRight() + QPointF(-6, 6))
    right = box.right()
    for face in reversed(banner.faces[:_MOST_FACES]):
        stamp(painter, card, face_pixmap(face, pictures, pixels(painter, card.size())))
        right = card.left()
        card.translate(-card.width() * 0.45, 0)
    place = QRectF(box.left() + 10, box.bottom() - line - 4, right - box.left() - 18, line)
    if banner.caption:
        tone = colours.bad if banner.faulty else colours.text
        write(
            painter, place, banner.caption, body_font(text_size() - 1, italic=True), tone, LEFT, smallest=0.9
        )
        place.translate(0, 2 - line)
    place.setTop(max(box.top() + 3, place.top() - line))
    low = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom
    write(painter, place, banner.title, heading_font(1.1), colours.bright, low, wrap=True, smallest=0.6)


class _Row(QStyledItemDelegate):
    def __init__(self, rows: "BannerList", height: int) -> None:
        super().__init__(rows)
        self._rows, self._height = rows, height

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(100, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rows = self._rows
        banner = rows.banner(rows.items.rows[index.row()].value)
        faces = tuple(face for face in banner.faces if rows.ready(face.picture))
        banner = banner._replace(faces=faces, picture=banner.picture * rows.ready(banner.picture))
        painter.save()
        painter.setRenderHints(SMOOTH)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        paint_banner(painter, QRectF(option.rect).adjusted(4, 4, -4, -2), banner, rows.pictures, chosen)
        painter.restore()


class BannerList(KeyedList):
    def __init__(
        self,
        name: str,
        banner: Callable[[Any], Banner],
        lines: float,
        pictures: Pictures,
        ready: Callable[[str], bool] = lambda _key: True,
    ) -> None:
        """`banner` is given a row's value. A picture that is not `ready` is still being decoded."""
        super().__init__(name)
        self.banner, self.pictures, self.ready = banner, pictures, ready
        self.setItemDelegate(_Row(self, round(text_size() * lines)))
        self.setVerticalScrollMode(KeyedList.ScrollMode.ScrollPerPixel)
