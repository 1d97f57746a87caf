"""Pictures that are kept for speed are never stale, blurred for long, or a reason to fail."""

from pathlib import Path
from threading import Thread

import pytest
from PIL import Image, ImageChops, ImageStat
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QGraphicsView

from tests.support.angoli import ADA, TAME_GHOUL
from tests.support.angoli_window import FIGHT
from tests.support.pixmaps import forget_pixmaps
from tests.support.window import Master
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.platform import resources
from vtt.qt.art import miniatures
from vtt.qt.art.cache import rendered
from vtt.qt.art.drawings import drawing, paint_deck_drawing, prepare_deck
from vtt.qt.art.miniatures import miniature
from vtt.qt.scene.sprite import Sprite
from vtt.qt.widgets.lists import HistoryView

# Stretched felt and shadows are rounded a little differently each time.
ROUNDING = 4
# Zoomed felt is not filtered, so its grain may shift by a pixel from one painting to the next.
GRAIN = 7


class Decoder:
    calls = 0

    def __call__(self, source: bytes) -> QImage:
        self.calls += 1
        image = QImage(200, 100, QImage.Format.Format_ARGB32)
        image.fill(QColor(source.decode()))
        return image


@pytest.fixture
def decode(qapp: QApplication) -> Decoder:
    return Decoder()


def test_a_deck_prepared_in_a_thread_is_not_drawn_again(qapp: QApplication, decode: Decoder) -> None:
    painter = Thread(target=prepare_deck)
    painter.start()
    painter.join()
    drawings = list((resources.ASSETS / "deck").glob("*.svg"))
    heights = {miniature(file.read_bytes(), 608, decode).image.height() for file in drawings}
    assert (len(drawings), heights, decode.calls) == (15, {608}, 0)


@pytest.mark.parametrize("height", [140, 280, 900, 1900])
@pytest.mark.parametrize("name", ["back", "queen-hearts"])
def test_a_kept_drawing_looks_like_the_drawing(qapp: QApplication, name: str, height: int) -> None:
    size = drawing(f"deck/{name}").defaultSize().scaled(height, height, Qt.AspectRatioMode.KeepAspectRatio)
    box = QRectF(0, 0, size.width(), size.height())

    def painted(paint) -> Image.Image:
        image = rendered(object(), size, box.size(), paint, opaque=True).toImage()
        forget_pixmaps()
        return Image.frombytes("RGBA", size.toTuple(), bytes(image.constBits()))

    kept = painted(lambda painter: paint_deck_drawing(painter, name, box))
    drawn = painted(lambda painter: drawing(f"deck/{name}").render(painter, box))
    assert max(ImageStat.Stat(ImageChops.difference(kept, drawn)).mean) < 8


@pytest.mark.parametrize("colour", [b"red", b"#80123456"])
def test_a_miniature_is_decoded_once(decode: Decoder, colour: bytes) -> None:
    made = miniature(colour, 50, decode)
    assert (made.image.size().toTuple(), made.whole.toTuple()) == ((50, 25), (200, 100))
    assert (miniature(colour, 50, decode), decode.calls) == (made, 1)
    assert miniature(b"blue", 50, decode) != made


@pytest.mark.parametrize(
    "damage", [lambda _data: b"", lambda data: data[:99], lambda data: data[:50] + b"?" + data[51:]]
)
def test_a_damaged_miniature_is_made_again(decode: Decoder, damage) -> None:
    made = miniature(b"red", 50, decode)
    (file,) = resources.cache_dir().iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert ([miniature(b"red", 50, decode) for _time in range(2)], decode.calls) == ([made, made], 2)


def test_pictures_are_shown_where_nothing_can_be_saved(decode: Decoder, data_dir: Path) -> None:
    data_dir.write_text("a file, not a folder")
    assert miniature(b"red", 50, decode).image.pixelColor(9, 9) == QColor("red")


def test_the_miniatures_take_a_bounded_space(decode: Decoder, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(miniatures, "MOST_BYTES", 12_000)
    for colour in (b"red", b"green", b"blue", b"teal"):
        miniature(colour, 50, decode)
    assert len(list(resources.cache_dir().iterdir())) == 2


def come_to_rest(master: Master, view: QGraphicsView) -> None:
    view.scene().motion.finish()
    master.settle()
    while view.scene().budget.busy:
        master.settle()
    master.settle()


def on_screen(view: QGraphicsView) -> QImage:
    """What the window shows, which unlike a grab paints nothing anew."""
    window, viewport = view.window(), view.viewport()
    shown = window.screen().grabWindow(window.winId()).toImage()
    box = viewport.rect().translated(viewport.mapTo(window, viewport.rect().topLeft()))
    return shown.copy(box).convertToFormat(QImage.Format.Format_RGB32)


def painted_afresh(view: QGraphicsView) -> QImage:
    forget_pixmaps()
    for item in view.scene().items():
        if isinstance(item, Sprite):
            item._likenesses.clear()
    return view.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)


def staleness(view: QGraphicsView) -> int:
    """The largest difference in any colour of any pixel."""
    size = view.viewport().size().toTuple()
    images = on_screen(view), painted_afresh(view)
    shown, fresh = (Image.frombytes("RGBA", size, bytes(image.constBits())) for image in images)
    return max(most for _least, most in ImageChops.difference(shown, fresh).getextrema())


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_both_screens_show_what_a_fresh_painting_would(master: Master, system: str) -> None:
    master.open_sample(system).press("F5", "B")
    for key in (
        "Space",
        "Right",
        "F",
        "Space",
        "Space",
        "Shift+H",
        "Space",
        "Ctrl+Z",
        "Ctrl+Z",
        "B",
        "B",
    ):
        master.press(key)
        for view in (master.table.canvas, master.window.players):
            come_to_rest(master, view)
            assert staleness(view) <= ROUNDING, key


def test_a_card_leaves_nothing_behind_if_part_of_the_table_is_painted_as_it_moves(master: Master) -> None:
    canvas = master.open_sample().table.canvas
    master.press("Space")
    come_to_rest(master, canvas)
    *_others, card = canvas.table.hand.values()
    card.move(card.place.translated(300, 0))
    # As when a window or a notice uncovers the table, before the scene has told its view of the move.
    canvas.viewport().repaint(canvas.mapFromScene(card.place).boundingRect())
    come_to_rest(master, canvas)
    assert staleness(canvas) <= ROUNDING


def test_the_log_is_never_blank_between_two_frames(master: Master) -> None:
    log = master.open(*FIGHT).find(HistoryView)
    master.press(*["N"] * 40)
    assert log.model().rowCount() > 50
    for _layout in range(2):
        log.doItemsLayout()
        assert log.indexAt(QPoint(10, 10)).row() == 0


def test_the_preview_catches_up_with_the_tv(master: Master, qtbot) -> None:
    preview = master.open_sample().table.sides.preview
    for key in ("Space", "Space", "B", "B"):
        master.press(key)
        preview.scene().motion.finish()
        wanted = painted_afresh(preview)
        qtbot.waitUntil(lambda wanted=wanted: on_screen(preview) == wanted)


def test_a_crowd_ends_up_sharp_after_a_zoom(master: Master) -> None:
    canvas = master.open(AddHero(ADA), AddCreatures(TAME_GHOUL, 60, reveal=True)).table.canvas
    come_to_rest(master, canvas)
    master.press("Ctrl+=")
    come_to_rest(master, canvas)
    assert staleness(canvas) <= GRAIN
