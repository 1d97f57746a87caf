"""The book's pictures. None is read before it is looked at, so a story of any length opens at once."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSize, QSizeF, Qt, QUrl, Signal
from PySide6.QtGui import QImage, QPainter, QPixmap, QTextDocument

from vtt.qt.art.cache import decoded
from vtt.qt.widgets.basics import next_turn
from vtt.qt.widgets.jobs import Job

_MOST_KEPT = 24


class Pages(QTextDocument):
    """Qt asks for a picture each time that it paints one."""

    def __init__(self) -> None:
        super().__init__()
        self.painters: dict[str, Callable[[], QPixmap | QImage]] = {}

    def loadResource(self, _type: int, name: QUrl | str) -> QPixmap | QImage | None:
        paint = self.painters.get(QUrl(name).toString())
        return paint() if paint else None


def _shrunk(data: bytes, room: QSize) -> QImage:
    """On a thread. Null if it is no picture."""
    image = decoded(data, max(room.width(), room.height()))
    if image.isNull():
        return image
    return image.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)


def _mounted(picture: QImage, room: QSize) -> QPixmap:
    """In the middle of a clear sheet."""
    sheet = QPixmap(room)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.drawImage(
            (room.width() - picture.width()) // 2, (room.height() - picture.height()) // 2, picture
        )
    return sheet


class Plates(QObject):
    """For the screen: they are decoded in the background, the one last looked at first."""

    arrived = Signal()
    # One has turned out to be unreadable, and needs no room.
    lost = Signal()

    def __init__(self, read: Callable[[str], bytes | None], parent: QObject) -> None:
        super().__init__(parent)
        self._read, self._job = read, Job(self)
        self._kept: dict[tuple[str, int], QPixmap] = {}
        self._wanted: dict[tuple[str, int], QSize] = {}
        self.absent: set[str] = set()
        self._blank = QPixmap(1, 1)
        self._blank.fill(Qt.GlobalColor.transparent)
        self._soon = next_turn(self, self._fetch)

    def get(self, picture: str, room: QSizeF) -> QPixmap:
        """Blank until it has arrived."""
        key = picture, round(room.width())
        if key in self._kept:
            self._kept[key] = self._kept.pop(key)
            return self._kept[key]
        self._wanted.pop(key, None)
        self._wanted[key] = room.toSize()
        # Those that were scrolled past are asked for again if they come back.
        for stale in list(self._wanted)[: -_MOST_KEPT // 2]:
            del self._wanted[stale]
        self._soon.start()
        return self._blank

    def _fetch(self) -> None:
        if self._wanted and not self._job.running:
            key, room = self._wanted.popitem()
            data = self._read(key[0]) or b""
            self._job.run(lambda: _shrunk(data, room), lambda image: self._take(key, room, image))

    def _take(self, key: tuple[str, int], room: QSize, image: QImage) -> None:
        self._wanted.pop(key, None)
        self._soon.start()
        if image.isNull():
            self.absent.add(key[0])
            self.lost.emit()
            return
        self._kept[key] = _mounted(image, room)
        for oldest in list(self._kept)[:-_MOST_KEPT]:
            del self._kept[oldest]
        self.arrived.emit()
