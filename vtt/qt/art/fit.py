"""Which of a card's texts do not fit, found by painting it."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from vtt.display import Back, DeckCard, Front
from vtt.qt.art.cache import Pictures
from vtt.qt.art.card_back import rules_of
from vtt.qt.art.cards import Face, paint_face
from vtt.qt.art.playing_cards import BOX

# In a card 500 units wide. On a printed card of 63 mm this is 6 points.
SMALLEST_TEXT = 17


class Lettering(Struct, frozen=True):
    text: str
    size: int
    box: QRectF
    taken: QRectF


class Proofreader(QPainter):
    """Notes what it is told to write."""

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        self.written: list[Lettering] = []

    def drawText(self, *arguments: Any) -> Any:
        box, flags, text = arguments
        taken = self.boundingRect(box, flags & ~int(Qt.TextFlag.TextDontClip), text)
        self.written.append(Lettering(text, self.font().pixelSize(), box, taken))


def lettering_of(face: Face) -> list[Lettering]:
    image = QImage(BOX.size().toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    painter = Proofreader(image)
    with painter:
        paint_face(painter, face, Pictures())
    return [one for one in painter.written if one.text]


def texts_of(face: Face) -> list[str]:
    if isinstance(face, Front):
        return [face.name]
    if isinstance(face, DeckCard):
        return [text for one in face.passages for text in (one.name, one.text, one.effect)]
    if not isinstance(face, Back):
        return []
    stats = [text for block in face.blocks for stat in block.stats for text in (stat.value, stat.label)]
    blocks = [text for block in face.blocks for text in (block.title, block.text)]
    return [face.name, face.description, *rules_of(face), *blocks, *stats]


def misfits(face: Face) -> list[str]:
    """The texts that are cut short, too small to read or too wide for their place."""
    legible = (one for one in lettering_of(face) if one.size >= SMALLEST_TEXT)
    whole = {one.text for one in legible if one.taken.width() <= one.box.width() + 1}
    return [text for text in texts_of(face) if text and text not in whole]
