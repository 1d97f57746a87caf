"""Prose on the TV is painted whole, inside the screen, and large enough to read."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QPainter

from tests.qt.tv.stage import LANDSCAPE, PORTRAIT, Stage, cards_of
from tests.support.pixmaps import forget_pixmaps
from vtt.display import Hand, PublicView, Scenery
from vtt.features.stage.staging import LONGEST_LINE
from vtt.qt.art.lettering import text_height

STORY = "The door gives way, and the smell of the marsh comes in with the fog. " * 20
TEXTS = {
    "a sentence": STORY[:68],
    "a paragraph": STORY[:299],
    "the most allowed": STORY[:LONGEST_LINE].strip(),
    "one long scream": "W" * LONGEST_LINE,
}
SHAPES = pytest.mark.parametrize("shape", [LANDSCAPE, PORTRAIT], ids=["wide", "tall"])


@pytest.fixture
def fight(master) -> PublicView:
    return master.open_sample().window.stage.on_show


def _size_painted(view: PublicView, shape, text: str, monkeypatch) -> int:
    painted, draw = {}, QPainter.drawText

    def listen(painter, box, flags, words):
        if text_height(words, painter.font(), box.width()) <= box.height():
            painted[words.replace("\N{ZERO WIDTH SPACE}", "")] = painter.font().pixelSize()
        return draw(painter, box, flags, words)

    monkeypatch.setattr(QPainter, "drawText", listen)
    forget_pixmaps()
    Stage(view, shape).picture()
    assert text in painted
    return painted[text]


@SHAPES
@pytest.mark.parametrize("handout", [False, True], ids=["over a fight", "under a handout"])
def test_what_the_master_reads_aloud_is_whole_and_legible(fight, monkeypatch, shape, handout) -> None:
    picture = cards_of("angoli", "creature")[0].picture if handout else ""
    for name, text in TEXTS.items():
        with monkeypatch.context() as patch:
            view = replace(fight, scenery=Scenery(picture, handout, text))
            assert _size_painted(view, shape, text, patch) >= 40, name


def test_only_a_text_that_needs_the_room_takes_the_fight_away(fight: PublicView) -> None:
    def figures(name: str) -> int:
        return len(Stage(replace(fight, scenery=Scenery(text=TEXTS[name]))).scene.figures)

    assert (figures("a paragraph"), figures("one long scream")) == (3, 0)


@SHAPES
def test_the_long_text_of_a_home_made_event_is_whole_too(fight, monkeypatch, shape) -> None:
    text = TEXTS["the most allowed"]
    view = replace(fight, hand=Hand("Event", (), (), 0, "The marsh", text=text))
    assert _size_painted(view, shape, text, monkeypatch) >= 40
