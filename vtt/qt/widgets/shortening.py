"""Labels that have more words than room."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

# A creature's number, or a bonus.
_NUMBER = re.compile(r" [+−-]?\d+$")
_DETAIL = re.compile(r": | · ")


def shortened(text: str, metrics: QFontMetrics, width: int) -> str:
    """After a whole word, if one fits. It keeps its number, which may be all that tells it from the next."""
    if metrics.horizontalAdvance(text) <= width:
        return text
    name = _NUMBER.sub("", text)
    number, words = text[len(name) :], name.split()
    for count in range(len(words) - 1, 0, -1):
        short = f"{' '.join(words[:count]).rstrip(',:;·')}…{number}"
        # A little word, as "of" or "del", would be left hanging.
        hanging = len(last := words[count - 1]) <= 3 and not (last[0].isupper() or last[0].isdigit())
        if not hanging and metrics.horizontalAdvance(short) <= width:
            return short
    room = width - metrics.horizontalAdvance(number)
    return metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) + number


def first_clauses(text: str, metrics: QFontMetrics, width: int) -> str:
    """As much of `Mira → Wolf: Staff · Magic` as fits, for where the rest is written close by."""
    aim = text.find("→") if "→" in text else len(text)
    for detail in reversed([*_DETAIL.finditer(text)]):
        # Before the arrow, a colon leads up to who acts.
        if (detail[0] != ": " or detail.start() > aim) and metrics.horizontalAdvance(text) > width:
            text = text[: detail.start()]
    return shortened(text, metrics, width)
