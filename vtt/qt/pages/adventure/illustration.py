"""A scene's picture, with the card of whoever is met there and the check that led to it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.campaign.views.adventure import Plate
from vtt.features.adventure.progress import Attempt
from vtt.platform.i18n import joined
from vtt.qt.art.cache import Pictures, pixels, rendered, smooth_painter, stamp
from vtt.qt.art.cards import Face, stamp_face
from vtt.qt.art.dice import paint_d20
from vtt.qt.art.lettering import LEFT, body_font, title_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.surfaces import paint_halo, paint_scenery
from vtt.qt.art.theme import faded, theme
from vtt.qt.art.unhurried import unhurried

_MARGIN, _CORNER, _CHECK_HEIGHT = 16, 6, 104


class Illustration(QWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.plate = Plate()
        self._pictures = pictures
        self.setMinimumSize(320, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_plate(self, plate: Plate, name: str) -> None:
        self.plate = plate
        cards = plate.attempt.cards if plate.attempt else ()
        told = (plate.portrait.name if plate.portrait else "", *plate.words, *map(str, cards))
        self.setAccessibleName(name)
        self.setAccessibleDescription(joined(*told, by=", "))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        box, plate = QRectF(self.rect()), self.plate
        frame = QPainterPath()
        frame.addRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), _CORNER, _CORNER)

        def backdrop(canvas: QPainter) -> None:
            canvas.setClipPath(frame)
            if not self._pictures.paint(canvas, plate.picture, box):
                paint_scenery(canvas, box)

        with smooth_painter(self) as painter, unhurried(self):
            size = pixels(painter, box.size())
            stamp(painter, box, rendered(("adventure", plate.picture), size, box.size(), backdrop))
            free = box.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
            if plate.attempt:
                shade = QLinearGradient(
                    0, box.bottom() - _CHECK_HEIGHT * 1.9, 0, box.bottom() - _CHECK_HEIGHT
                )
                shade.setColorAt(0, faded("black", 0))
                shade.setColorAt(1, faded("black", 0.72))
                painter.fillPath(frame, shade)
            if plate.portrait:
                height = min(box.height() * 0.56, box.width() * 0.4)
                place = QRectF(0, 0, round(height * 5 / 7), round(height))
                place.moveBottomRight(free.bottomRight())
                self._paint_card(painter, plate.portrait, place, "black")
                free.setRight(place.left() - _MARGIN)
            if plate.attempt:
                free.setTop(free.bottom() - _CHECK_HEIGHT)
                self._paint_attempt(painter, plate.attempt, free)
            painter.strokePath(frame, QPen(QColor(theme().accent), 1))

    def _paint_card(self, painter: QPainter, face: Face, place: QRectF, glow: str) -> None:
        paint_halo(painter, place, glow, 9, 0.9)
        stamp_face(painter, place, face, self._pictures)

    def _paint_attempt(self, painter: QPainter, attempt: Attempt, area: QRectF) -> None:
        place = QRectF(area.left(), area.top(), area.height(), area.height())
        if attempt.die is not None:
            paint_d20(painter, place, str(attempt.die), critical=attempt.die == 20)
        elif attempt.cards:
            first = QRectF(area.left(), area.top() + 6, 70, area.height() - 6)
            pitch = min(76, (area.width() * 0.58 - first.width()) / max(1, len(attempt.cards) - 1))
            for index, (card, mark) in enumerate(zip(attempt.cards, attempt.marks, strict=False)):
                place = first.translated(round(index * pitch), -10 if mark == "hit" else 0)
                self._paint_card(painter, card, place, theme().bright if mark == "hit" else "black")
                if mark != "hit":
                    paint_rounded(painter, place, 4, faded("black", 0.28))
        title, sum_, verdict = self.plate.words
        line = QRectF(place.right() + _MARGIN, area.top() + 6, area.right() - place.right() - _MARGIN, 26)
        write(painter, line, title, body_font(20, bold=True), theme().text, LEFT)
        write(painter, line.translated(0, 26), sum_, body_font(19), theme().text, LEFT)
        tone = theme().good if attempt.success else theme().bad
        write(painter, line.adjusted(0, 54, 0, 66), verdict, title_font(26), tone, LEFT)
