"""The dice of a contest, each with whose it is and what it adds up to."""

import math

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from vtt.display import Front, Throw
from vtt.qt.art import dice
from vtt.qt.art.cache import Pictures
from vtt.qt.art.lettering import LEFT, body_font, write
from vtt.qt.art.shapes import use_colours
from vtt.qt.art.surfaces import stamp_portrait
from vtt.qt.art.theme import faded, theme, tone_colour
from vtt.qt.scene.badges import paint_arrow
from vtt.qt.scene.motion import LONGEST, Motion, between
from vtt.qt.scene.sprite import FLYING, IN_HAND, Sprite

_TUMBLE = 520


class DieItem(Sprite):
    """Its box is the die's; a throw's words stand to the right of it."""

    def __init__(self, pictures: Pictures, owner: Front | None = None) -> None:
        """A side that has no die on the table shows its `owner` instead."""
        super().__init__()
        self._pictures, self._owner = pictures, owner
        self.throw: Throw | None = None
        self.words_width = 0.0
        # Among many, its name and its total share one line.
        self.in_a_group = False
        self._spin = 0.0

    def margins(self) -> QMarginsF:
        return super().margins() + QMarginsF(0, 0, self.words_width, 0)

    def looks(self) -> object:
        return None if self._spin else (self.throw, self._owner, self.words_width, self.in_a_group)

    def show_throw(self, throw: Throw, place: QRectF, words_width: float) -> None:
        """Once, on a new die."""
        self.throw, self.words_width = throw, words_width
        self.put(place)

    def roll_in(self, start: QRectF, motion: Motion) -> None:
        end = self.home

        def tumble(progress: float) -> None:
            self._spin = _TUMBLE * (1 - progress)
            self.setZValue(FLYING if self._spin else IN_HAND)
            bounce = abs(math.sin(progress * math.pi * 2)) * (1 - progress) * end.height() * 0.45
            self.move(between(start, end, progress).translated(0, -bounce))
            self.update()

        motion.play(tumble, LONGEST)

    def draw(self, painter: QPainter) -> None:
        box, throw = self.box, self.throw
        side = box.width()
        if throw is None or throw.face is not None:
            use_colours(painter, faded("black", 0.35))
            painter.drawEllipse(QRectF(side * 0.08, side * 0.78, side * 0.9, side * 0.3))
        if throw is None:
            dice.paint_d20(painter, box, "20")
            return
        if throw.face is None and self._owner:
            stamp_portrait(painter, box, self._owner, self._pictures)
        elif throw.face is None:
            dice.paint_shield(painter, box, "?")
        elif throw.sides == 20:
            dice.paint_d20(
                painter, box, str(throw.face), self._spin, critical=throw.face == 20 and not self._spin
            )
        else:
            dice.paint_d100(painter, box, str(throw.face), self._spin)
        if throw.tone != "plain" and not self._spin:
            paint_arrow(painter, QPointF(side * 0.92, side * 0.2), side * 0.36, throw.tone)
        if self.in_a_group and not self._spin:
            line = QRectF(side * 1.14, 0, self.words_width - side * 0.2, side)
            said, colour = f"{throw.label} {throw.total}", tone_colour(throw.tone)
            write(painter, line, said, body_font(side * 0.44), colour, LEFT, wrap=True, smallest=0.4)
        elif not self._spin:
            words = QRectF(
                side * 1.08,
                side * (0.04 if throw.total else 0.2),
                self.words_width - side * 0.3,
                side * (0.46 if throw.total else 0.6),
            )
            write(painter, words, throw.label, body_font(side * 0.26), theme().text, LEFT, wrap=True)
            total = words.translated(0, words.height())
            write(painter, total, throw.total, body_font(side * 0.44, bold=True), theme().bright, LEFT)
