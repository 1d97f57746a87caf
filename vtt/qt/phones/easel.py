"""Pictures for phones, by the table's own painters: one at a time, between frames, and packed in a thread."""

import io
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PIL import Image
from PySide6.QtCore import QObject, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from vtt.display import Handout, Throw
from vtt.qt.art.cache import Pictures, smooth_painter
from vtt.qt.art.cards import DeckBack, paint_face
from vtt.qt.art.chips import paint_chip
from vtt.qt.art.handouts import handout_size, paint_handout
from vtt.qt.art.playing_cards import BOX
from vtt.qt.art.shapes import centred
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.scene.dice_items import DieItem
from vtt.qt.widgets.basics import delayed
from vtt.qt.widgets.jobs import Job
from vtt.web.art import Art, Die, Portrait
from vtt.web.house import fulfil

_MOST_KEPT, _BREATH_MS, _QUALITY = 256, 2, 72
_SQUARE = QRectF(0, 0, 100, 100)


def encoded(image: QImage, kind: str, quality: int) -> bytes:
    """Not by Qt, which with a buffer made in Python can deadlock a window that is loading an icon."""
    clear = image.hasAlphaChannel()
    dots = image.convertToFormat(QImage.Format.Format_RGBA8888 if clear else QImage.Format.Format_RGBX8888)
    mode, size = "RGBA" if clear else "RGBX", (dots.width(), dots.height())
    Image.frombytes(mode, size, bytes(dots.constBits())).save(file := io.BytesIO(), kind, quality=quality)
    return file.getvalue()


def _painted(box: QRectF, width: float, paint: Callable[[QPainter], object]) -> QImage:
    """Not through the table's cache, whose own pictures these would push out."""
    scale = width / box.width()
    image = QImage(
        max(1, round(width)), max(1, round(box.height() * scale)), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.fill(Qt.GlobalColor.transparent)
    with smooth_painter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-box.topLeft())
        paint(painter)
    return image


def _handout(handout: Handout, width: int, pictures: Pictures) -> QImage:
    room = QRectF(0, 0, width, width * 1.6)
    paper = centred(handout_size(room.size(), pictures, handout).expandedTo(QSizeF(1, 1)), room.center())
    return _painted(paper, paper.width(), lambda painter: paint_handout(painter, room, pictures, handout))


def _image(art: Art, pictures: Pictures) -> QImage:
    match subject := art.subject:
        case Handout():
            return _handout(subject, art.width, pictures)
        case Portrait():
            return portrait_pixmap(subject.front, pictures, art.width).toImage()
        case Die():
            die = DieItem(pictures)
            die.put(_SQUARE)
            if subject.face or subject.sides != 20:
                die.show_throw(
                    Throw("", subject.face or subject.sides, sides=subject.sides), _SQUARE, _SQUARE.width()
                )
            return _painted(_SQUARE.adjusted(-8, -6, 8, 10), art.width, die.draw)
        case "chip":
            return _painted(_SQUARE, art.width, lambda painter: paint_chip(painter, _SQUARE))
        case _:
            face = DeckBack() if isinstance(subject, str) else subject
            return _painted(BOX, art.width, lambda painter: paint_face(painter, face, pictures))


class Easel(QObject):
    def __init__(self, pictures: Pictures, parent: QObject) -> None:
        super().__init__(parent)
        self._pictures, self._job = pictures, Job(self)
        self._kept: dict[Art, Future[bytes]] = {}
        self._waiting = deque[tuple[Art, Future[bytes]]]()
        self._next = delayed(self, _BREATH_MS, self._paint_next)

    def picture(self, art: Art, call: Callable[[Callable[[], None]], object]) -> Future[bytes]:
        """For the server's thread alone. `call` gets work done on the window's."""
        if (picture := self._kept.pop(art, None)) is None:
            picture = Future()
            call(partial(self._order, art, picture))
        self._kept[art] = picture
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return picture

    def stop(self) -> None:
        self._next.stop()
        self._job.cancel()

    def _order(self, art: Art, picture: Future[bytes]) -> None:
        self._waiting.append((art, picture))
        if not self._next.isActive():
            self._next.start()

    def _paint_next(self) -> None:
        art, picture = self._waiting.popleft()
        if self._waiting:
            self._next.start()
        image = Future[QImage]()
        if isinstance(art.subject, Handout):
            # It is large and slow, and needs none of the pixmaps and drawings that the window is using.
            alone = Pictures({art.picture: self._pictures.read(art.picture) if art.picture else None}.get)
            self._job.queue(partial(fulfil, image, partial(_image, art, alone)))
        else:
            fulfil(image, partial(_image, art, self._pictures))
        self._job.queue(partial(fulfil, picture, lambda: encoded(image.result(), "WEBP", _QUALITY)))
