"""The shipped cards, painted."""

import pytest
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from vtt import i18n, resources
from vtt.content.library import Library
from vtt.display import Back, Front, Stat, StatBlock
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import DeckBack, DistantCard, face_pixmap, paint_face
from vtt.qt.art.playing_cards import BOX
from vtt.systems import SYSTEMS
from vtt.systems.angoli.deck import JOKERS, STANDARD_DECK

LIBRARY = Library([resources.SHIPPED_PACKS])
# In a card 500 units wide. On a printed card of 63 mm this is 6 points.
SMALLEST_TEXT = 17
ILLUSTRATED = ("creature", "npc", "ally", "hero")


class Proofreader(QPainter):
    """A real painter that also notes each text, its size, its box and the room it takes."""

    def __init__(self, image):
        super().__init__(image)
        self.texts = []

    def drawText(self, box, flags, text):
        taken = self.boundingRect(box, flags & ~int(Qt.TextFlag.TextDontClip), text)
        self.texts.append((text, self.font().pixelSize(), box, taken))
        super().drawText(box, flags, text)


def proofread(face):
    image = QImage(BOX.size().toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    painter = Proofreader(image)
    paint_face(painter, face, Pictures())
    painter.end()
    return [entry for entry in painter.texts if entry[0]]


def wanted_texts(face):
    if isinstance(face, Front):
        return {face.name}
    stats = [text for block in face.blocks for stat in block.stats for text in (stat.value, stat.label)]
    blocks = [text for block in face.blocks for text in (block.title, block.text)]
    return {face.name, face.description, face.special_rules, *stats, *blocks} - {""}


def overflows(face):
    texts = proofread(face)
    cut = wanted_texts(face) - {text for text, *_rest in texts}
    tiny = {text for text, size, *_rest in texts if size < SMALLEST_TEXT}
    return cut | tiny | {text for text, _size, box, taken in texts if taken.width() > box.width() + 1}


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_shipped_card_fits_on_both_sides(qapp, language):
    i18n.set_language(language)
    backs = [back for entry in LIBRARY.entries if (back := SYSTEMS[entry.pack.system].back(entry.card))]
    assert len(backs) > 100
    found = {back.name: overflows(back) | overflows(Front(back.name)) for back in backs}
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_a_long_description_is_cut_visibly_and_leaves_the_stats_whole(qapp):
    story = "It never ends. " * 100
    back = Back("Ghoul", story, blocks=(StatBlock("Defence", (Stat("9", "Athletics"),)),) * 4)
    assert story in overflows(back)
    texts = proofread(back)
    assert [text for text, *_rest in texts].count("Athletics") == 4
    assert all(QRectF(BOX).contains(taken) for text, _size, _box, taken in texts if text.endswith("…"))
    assert any(text.endswith("…") for text, *_rest in texts)


def test_every_character_and_scene_has_a_picture_of_its_own(qapp):
    cards = [entry.card for entry in LIBRARY.entries if entry.card.kind in (*ILLUSTRATED, "scene")]
    files = [LIBRARY.pictures.read(card.picture) for card in cards]
    assert LIBRARY.problems == []
    assert len(set(files)) == len(cards) == 52
    assert all(QImage.fromData(data).width() >= 960 for data in files)


@pytest.mark.parametrize(
    ("system", "kinds"),
    [
        (
            "angoli",
            {"creature": 20, "hero": 6, "ally": 3, "item": 10, "spell": 6, "encounter": 6, "scene": 3},
        ),
        ("newreality", {"creature": 12, "hero": 4, "talent": 20, "item": 10, "encounter": 4, "scene": 3}),
    ],
)
def test_the_starter_packs_are_complete(system, kinds):
    held = [card.kind for card in LIBRARY.cards(system)]
    assert {kind: held.count(kind) for kind in kinds} == kinds


def test_no_two_playing_cards_look_alike(qapp):
    deck = (*STANDARD_DECK, *JOKERS)
    faces = (*deck, *map(DistantCard, STANDARD_DECK), DeckBack())
    images = [face_pixmap(face, Pictures(), QSize(75, 105)).toImage() for face in faces]
    assert len({bytes(image.constBits()) for image in images}) == len(faces)
