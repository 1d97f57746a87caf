"""The shipped cards, painted."""

from collections import Counter

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from vtt.display import Back, Front, Stat, StatBlock
from vtt.games import GAMES
from vtt.games.angoli.rules.deck import JOKERS, STANDARD_DECK
from vtt.packs.library import Library
from vtt.platform import i18n, resources
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import DeckBack, DistantCard, face_pixmap
from vtt.qt.art.fit import lettering_of, misfits

LIBRARY = Library([resources.SHIPPED_PACKS])
ILLUSTRATED = ("creature", "npc", "ally", "hero")


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_shipped_card_fits_on_both_sides(qapp, language):
    i18n.set_language(language)
    backs = [back for entry in LIBRARY.entries if (back := GAMES[entry.pack.system].back(entry.card))]
    assert len(backs) > 100
    found = {back.name: misfits(back) + misfits(Front(back.name)) for back in backs}
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_a_long_description_is_cut_visibly_and_leaves_the_stats_whole(qapp):
    story = "It never ends. " * 100
    back = Back("Ghoul", story, blocks=(StatBlock("Defence", (Stat("9", "Athletics"),)),) * 4)
    assert misfits(back) == [story]
    [cut] = [one for one in lettering_of(back) if one.text.endswith("…")]
    assert cut.box.height() >= cut.taken.height()


def test_every_character_and_scene_has_a_picture_of_its_own(qapp):
    cards = [entry.card for entry in LIBRARY.entries if entry.card.kind in (*ILLUSTRATED, "scene", "person")]
    files = [LIBRARY.pictures.read(card.picture) for card in cards]
    assert LIBRARY.problems == []
    assert len(set(files)) == len(cards) >= 83
    assert all(QImage.fromData(data).width() >= 960 for data in files)


@pytest.mark.parametrize(
    ("system", "kinds"),
    [
        (
            "angoli",
            {"creature": 20, "hero": 6, "ally": 3, "item": 10, "spell": 7, "encounter": 6, "scene": 14},
        ),
        ("newreality", {"creature": 13, "hero": 4, "talent": 20, "item": 10, "encounter": 4, "scene": 14}),
    ],
)
def test_the_starter_packs_are_complete(system, kinds):
    held = [card.kind for card in LIBRARY.cards(system)]
    assert Counter(held) >= Counter(kinds)


def test_no_two_playing_cards_look_alike(qapp):
    deck = (*STANDARD_DECK, *JOKERS)
    faces = (*deck, *map(DistantCard, STANDARD_DECK), DeckBack())
    images = [face_pixmap(face, Pictures(), QSize(75, 105)).toImage() for face in faces]
    assert len({bytes(image.constBits()) for image in images}) == len(faces)
