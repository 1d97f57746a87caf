"""One card, as large as its place allows."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.display import Back
from vtt.qt.art.cache import SMOOTH, Pictures, pixels, stamp
from vtt.qt.art.cards import Face, face_pixmap
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.theme import theme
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
        self.setAccessibleDescription(face.description if isinstance(face, Back) else "")
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            if self.face:
                stamp(painter, box, face_pixmap(self.face, self._pictures, pixels(painter, box.size())))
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
