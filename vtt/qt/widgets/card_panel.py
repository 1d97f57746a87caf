"""One card, as large as its place allows."""

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.display import Back
from vtt.display.cards import Front
from vtt.qt.art.cache import Pictures, pixels, rendered, smooth_painter, stamp
from vtt.qt.art.card_back import height_for, paint_back
from vtt.qt.art.cards import Face, stamp_face
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.playing_cards import BOX
from vtt.qt.art.style import text_size
from vtt.qt.art.surfaces import stamp_portrait
from vtt.qt.art.theme import theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.scene.piles import paint_slot


class CardPanel(QWidget):
    def __init__(self, pictures: Pictures, width: int, empty: str = "") -> None:
        super().__init__()
        self.face: Face | None = None
        self._pictures = pictures
        self._empty = empty
        self.fit_width(width)

    def fit_width(self, width: int) -> None:
        self.setFixedSize(QSize(width, width * 7 // 5))

    def show_face(self, face: Face | None) -> None:
        if face == self.face and self.accessibleName():
            return
        self.face = face
        self.setAccessibleName(getattr(face, "name", self._empty))
        words = (face.description, face.special_rules) if isinstance(face, Back) else ()
        self.setAccessibleDescription("\n".join(filter(None, words)))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with smooth_painter(self) as painter, unhurried(self):
            if self.face:
                stamp_face(painter, box, self.face, self._pictures)
            else:
                paint_slot(painter, box.adjusted(1, 1, -1, -1))
                write(
                    painter,
                    box.adjusted(24, 0, -24, 0),
                    self._empty,
                    body_font(18, italic=True),
                    theme().muted,
                    wrap=True,
                )


class BackPanel(CardPanel):
    """For reading in play: the card grows downwards, so that its rules are whole and easy to read."""

    def fit_width(self, width: int) -> None:
        self.setFixedWidth(width)
        self.setMinimumHeight(width * 7 // 5)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Maximum)

    @property
    def rules_size(self) -> int:
        return round((text_size() - 1) * BOX.width() / self.width())

    def sizeHint(self) -> QSize:
        height = height_for(self.face, self.rules_size) if isinstance(self.face, Back) else BOX.height()
        return QSize(self.width(), round(height * self.width() / BOX.width()))

    def show_face(self, face: Face | None) -> None:
        if face != self.face:
            self.updateGeometry()
        super().show_face(face)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (isinstance(back := self.face, Back) and back.special_rules):
            super().paintEvent(event)
            return
        box, size = QRectF(self.rect()), self.rules_size
        units = QSizeF(BOX.width(), BOX.width() * box.height() / box.width())

        def paint(canvas: QPainter) -> None:
            paint_back(canvas, back, units.height(), size)

        with QPainter(self) as painter:
            stamp(painter, box, rendered((back, size), pixels(painter, box.size()), units, paint))


class Medallion(QWidget):
    """Somebody's round portrait."""

    def __init__(self, pictures: Pictures, side: int, front: Front | None = None) -> None:
        super().__init__()
        self._pictures, self._front = pictures, front
        self.setFixedSize(side, side)

    def show_front(self, front: Front) -> None:
        self._front = front
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self._front:
            box = QRectF(self.rect())
            with smooth_painter(self) as painter, unhurried(self):
                stamp_portrait(painter, box, self._front, self._pictures)
