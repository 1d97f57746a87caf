"""The scheme's track, with the party's clues and favours beside it."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QWidget

from vtt.campaign.views.case import Track
from vtt.platform.i18n import _
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.chips import paint_chip
from vtt.qt.art.lettering import LEFT, RIGHT, body_font, title_font, write
from vtt.qt.art.shapes import paint_circle, paint_rounded
from vtt.qt.art.theme import BLOOD, faded, theme
from vtt.qt.scene.motion import FLIP, Motion

_HEIGHT, _PITCH, _COUNTER = 54, 38, 140
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


class DoomTrack(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.track: Track | None = None
        # How far it is filled, while it fills.
        self._filled = 0.0
        self._motion = Motion(self)
        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName(_("The scheme"))

    def show_track(self, track: Track | None) -> None:
        before, self.track = self.track, track
        if track is None or track == before:
            return
        start = before.time if before else track.time
        counts = (f"{name} {count}" for name, count in self._counts(track))
        told = (f"{track.time}/{track.steps[-1]}", track.latest, track.coming, *counts)
        self.setAccessibleDescription(", ".join(told))

        def fill(progress: float) -> None:
            self._filled = start + (track.time - start) * progress
            self.update()

        self._motion.finish()
        self._motion.play(fill, FLIP)

    def _counts(self, track: Track) -> list[tuple[str, int]]:
        counts = ((_("Clues"), track.clues), (_("Favours"), track.favours))
        return [(name, count) for name, count in counts if count is not None]

    def paintEvent(self, _event: QPaintEvent) -> None:
        if (track := self.track) is None:
            return
        box, colours = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme()
        with smooth_painter(self) as painter:
            paint_rounded(painter, box, 6, colours.frame, colours.accent)
            free = box.adjusted(14, 0, -10, 0)
            for value, (name, count) in zip((5, 1), reversed(self._counts(track)), strict=False):
                chip = QRectF(free.right() - 40, free.center().y() - 20, 40, 40)
                paint_chip(painter, chip, value, str(count))
                name_box = QRectF(free.right() - _COUNTER, 0, _COUNTER - 48, _HEIGHT)
                write(painter, name_box, name, title_font(16), colours.text, RIGHT)
                free.setRight(name_box.left())
            free.setLeft(self._paint_marks(painter, track, free) + 16)
            write(painter, free.adjusted(0, 5, 0, -25), track.latest, title_font(18), colours.text, LEFT)
            tone = colours.bad if track.time >= track.steps[-1] - 2 else colours.muted
            write(painter, free.adjusted(0, 27, 0, -4), track.coming, body_font(17, italic=True), tone, LEFT)

    def _paint_marks(self, painter: QPainter, track: Track, free: QRectF) -> float:
        """Returns where they end."""
        colours, length = theme(), track.steps[-1]
        pitch, middle = min(_PITCH, free.width() * 0.55 / length), free.center().y()
        painter.setPen(QPen(faded(colours.accent, 0.7), 1.5))
        first = free.left() + pitch / 2
        painter.drawLine(QPointF(first, middle), QPointF(first + pitch * (length - 1), middle))
        for mark in range(1, length + 1):
            centre, step = QPointF(first + pitch * (mark - 1), middle), mark in track.steps
            radius = pitch * (0.46 if step else 0.24)
            paint_circle(painter, centre, radius, colours.field, colours.accent, 2 if step else 1.2)
            if share := min(1, max(0, self._filled - mark + 1)):
                wax = QRadialGradient(centre - QPointF(radius, radius) / 3, radius * 1.5)
                wax.setColorAt(0, QColor(BLOOD).lighter(115))
                wax.setColorAt(1, QColor(BLOOD).darker(230))
                painter.setBrush(wax)
                painter.drawEllipse(centre, radius * share, radius * share)
            if step:
                number = track.steps.index(mark)
                seal = QRectF(centre.x() - radius, middle - radius + 1, 2 * radius, 2 * radius)
                numeral = _NUMERALS[number] if number < len(_NUMERALS) else str(number + 1)
                write(
                    painter, seal, numeral, title_font(radius * 0.9), colours.text if share else colours.muted
                )
        return free.left() + pitch * length
