"""The chances of the six answers, side by side from the worst to the best."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.wording import percent
from vtt.features.oracle.model import ANSWER_NAMES, Answer
from vtt.platform.i18n import _
from vtt.qt.art.lettering import LEFT, RIGHT, body_font, write
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.models.rows import plain_tooltip

_THICKNESS = 6
_STRENGTHS = {"and": 1, "": 0.65, "but": 0.35}


class ChanceBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._chances: Mapping[Answer, Fraction] = {}
        self._sides = ("", "")
        self.setFixedHeight(text_size() + _THICKNESS + 4)

    def show_chances(self, chances: Mapping[Answer, Fraction]) -> None:
        self._chances = chances
        yes = sum((chance for answer, chance in chances.items() if answer.startswith("yes")), Fraction())
        self._sides = (
            f"{_(ANSWER_NAMES['no'])} {percent(1 - yes)}",
            f"{_(ANSWER_NAMES['yes'])} {percent(yes)}",
        )
        self.setAccessibleName(", ".join(self._sides))
        lines = (
            f"{_(ANSWER_NAMES[answer])} {percent(chance)}"
            for answer, chance in reversed(list(chances.items()))
        )
        self.setToolTip(plain_tooltip("\n".join(lines)))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, left = theme(), 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for answer, chance in self._chances.items():
                side, _bar, twist = answer.partition("_")
                if width := float(chance) * self.width():
                    painter.setBrush(faded(colours.good if side == "yes" else colours.bad, _STRENGTHS[twist]))
                    painter.drawRoundedRect(QRectF(left + 1, 0, width - 2, _THICKNESS), 2, 2)
                left += width
            under = QRectF(self.rect()).adjusted(1, _THICKNESS, -1, 0)
            for text, align in zip(self._sides, (LEFT, RIGHT), strict=True):
                write(painter, under, text, body_font(text_size() - 1), colours.muted, align)
