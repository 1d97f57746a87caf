"""A list whose rows are pictures with a title: scenarios, scenes and encounters."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from vtt.display import Front
from vtt.qt.art.cache import SMOOTH, Pictures, pixels, rendered, stamp
from vtt.qt.art.cards import ASPECT, stamp_face
from vtt.qt.art.lettering import LEFT, body_font, extent, write
from vtt.qt.art.shapes import linear, paint_rounded
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.surfaces import paint_felt
from vtt.qt.art.theme import fading, theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.models.rows import Index
from vtt.qt.widgets.keyed_list import KeyedList

_MOST_FACES, _OVERLAP = 3, 0.45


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
    colours, line, faces = theme(), text_size() + 4, banner.faces[:_MOST_FACES]
    card = QRectF(0, 0, (box.height() - 12) * ASPECT, box.height() - 12)
    card.moveTopRight(box.topRight() + QPointF(-6, 6))
    fan = card.width() * (1 + _OVERLAP * (len(faces) - 1)) + 6 if faces else 0
    caption = QRectF(box.left() + 10, box.bottom() - line - 4, box.width() - fan - 18, line)
    title = caption.translated(0, -line if banner.caption else 0)
    title.setTop(max(box.top() + 3, title.top() - line))
    face, low = heading_font(1.1), Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom
    # Dark under all of the words, since the picture may be white.
    top = extent(title, banner.title, face, low, wrap=True).top()
    shade = linear(QPointF(0, top - line), QPointF(0, top + line / 3), fading(colours.field, {0: 0, 1: 0.78}))
    paint_picture(painter, box, pictures, banner.picture)
    paint_rounded(painter, box, 6, shade, colours.bright if chosen else colours.line, 2.5 if chosen else 1)
    for front in reversed(faces):
        stamp_face(painter, card, front, pictures)
        card.translate(-card.width() * _OVERLAP, 0)
    tone = colours.bad if banner.faulty else colours.text
    write(painter, caption, banner.caption, body_font(text_size() - 1, italic=True), tone, LEFT, smallest=0.9)
    write(painter, title, banner.title, face, colours.bright, low, wrap=True)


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
        with unhurried(rows.viewport()):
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
