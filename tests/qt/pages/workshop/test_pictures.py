"""Pictures by dialog, drop and paste, their framing, and folders of them."""

import io
import os
import threading

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QImage, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QSlider

from tests.support.angoli_window import PARTY
from tests.support.archives import cancel_while_saving
from tests.support.window import LEFT, PLAIN
from vtt.display import Front
from vtt.games.angoli.model.cards import CreatureCard, ItemCard
from vtt.packs import user_packs
from vtt.packs.library import Library
from vtt.packs.pictures import portraits
from vtt.platform import resources
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import face_pixmap
from vtt.qt.pages.workshop.importing import Destination
from vtt.qt.pages.workshop.picture_folder import PictureFolderDialog
from vtt.qt.widgets.pictures.framing_dialog import FramingDialog
from vtt.qt.widgets.pictures.portrait_picker import PortraitField

RED, BLUE = (220, 30, 30), (30, 30, 220)


@pytest.fixture
def sheet(master):
    master.open(*PARTY).tab("Party")
    yield master
    QApplication.clipboard().clear()


def near(colour):
    return pytest.approx(colour, abs=14)


def halves(path, size=(400, 500), mode="RGB", colours=(RED, BLUE), lying=False):
    """Seen upright, the first colour is above the second."""
    picture, exif = Image.new(mode, size, colours[1]), Image.Exif()
    part = (size[0] // 2, size[1]) if lying else (size[0], size[1] // 2)
    picture.paste(Image.new(mode, part, colours[0]))
    exif[0x0112] = 6 if lying else 1
    picture.save(path, exif=exif)
    return path


def files(*paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    return data


def drop(master, widget, data):
    window = master.window.windowHandle()
    point = QPointF(widget.mapTo(master.window, widget.rect().center()))
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(window, kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    master.settle()


def give(master, way, path):
    if way == "dialog":
        master.click("Portrait")
        master.pick("From a picture…")
        master.choose_file(path)
    elif way == "drop":
        drop(master, master.find(PortraitField), files(path))
    else:
        data = files(path) if way == "paste a file" else QMimeData()
        if way == "paste its contents":
            data.setData(f"image/{path.suffix[1:]}", path.read_bytes())
        elif way == "paste pixels":
            data.setImageData(QImage(str(path)))
        QApplication.clipboard().setMimeData(data)
        master.find(PortraitField).button.setFocus()
        master.press("Ctrl+V")
    master.settle()
    assert isinstance(master.dialog, FramingDialog) or master.notice


def ready(master, qtbot):
    qtbot.waitUntil(lambda: master.dialog.portrait is not None)
    return master.dialog


def use(master, qtbot):
    master.click("Use this picture")
    qtbot.waitUntil(lambda: not master.dialog)
    master.settle()
    return Image.open(io.BytesIO(master.campaign.picture(master.state.heroes[0].card.picture)))


def colour_at(image, x, y):
    return image.pixelColor(round(image.width() * x), round(image.height() * y)).getRgb()[:3]


def assert_shown(master, upper, lower):
    front = Front("Adele", master.state.heroes[0].card.picture)
    card = face_pixmap(front, Pictures(master.campaign.picture), master.window.size()).toImage()
    assert (colour_at(card, 0.5, 0.15), colour_at(card, 0.5, 0.75)) == (near(upper), near(lower))
    stage = master.window.stage
    stage.motion.finish()
    screen = QImage(stage.sceneRect().size().toSize(), QImage.Format.Format_RGB32)
    with QPainter(screen) as painter:
        stage.render(painter)
    seat = screen.copy(stage.seats["h1"].sceneBoundingRect().toRect())
    points = [(x / 60, y / 60) for x in range(59) for y in range(59)]
    rows = [
        [y for x, y in points if colour_at(seat, x, y) == wanted] for wanted in (near(upper), near(lower))
    ]
    assert all(len(found) > 10 for found in rows)
    assert sorted(rows[0])[len(rows[0]) // 2] < sorted(rows[1])[len(rows[1]) // 2]


GREYS = ((0xB4,) * 3, (0x64,) * 3)
CASES = [
    ("dialog", "a.jpeg", {"mode": "CMYK", "colours": ((35, 225, 225, 0), (225, 225, 35, 0))}),
    ("drop", "a.webp", {}),
    ("paste a file", "a.avif", {}),
    ("drop", "grey.png", {"mode": "I;16", "colours": (0xB4B4, 0x6464)}),
    ("paste its contents", "a.jpeg", {"size": (500, 400), "lying": True}),
    ("paste pixels", "a.png", {}),
]


@pytest.mark.parametrize(("way", "name", "options"), CASES)
def test_a_picture_is_upright_and_true_on_the_card_and_the_tv(sheet, qtbot, tmp_path, way, name, options):
    give(sheet, way, halves(tmp_path / name, **options))
    assert use(sheet, qtbot).size == (400, 500)
    assert_shown(sheet, *(GREYS if name == "grey.png" else (RED, BLUE)))


def test_a_9000_by_12000_photo_with_exif_6_is_stored_upright_and_small(sheet, qtbot, tmp_path):
    give(sheet, "drop", halves(tmp_path / "photo.jpg", (12_000, 9000), lying=True))
    assert use(sheet, qtbot).size == (960, 1200)
    assert_shown(sheet, RED, BLUE)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
# Pillow leaves a file that cannot seek for the collector to close.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_event_loop_turns_while_a_picture_is_read(sheet, qtbot, tmp_path):
    """The file yields nothing until the loop has turned, so the test needs no clock."""
    data, slow, turned = halves(tmp_path / "a.png").read_bytes(), tmp_path / "slow.png", threading.Event()
    os.mkfifo(slow)
    seen = []

    def supply():
        with slow.open("wb") as pipe:
            seen.append(turned.wait(20))
            slow.unlink()
            slow.write_bytes(data)
            pipe.write(data)

    threading.Thread(target=supply, daemon=True).start()
    give(sheet, "drop", slow)
    QTimer.singleShot(0, turned.set)
    ready(sheet, qtbot)
    assert seen == [True]


def test_the_frame_follows_mouse_and_keys_and_can_be_opened_up_again(sheet, qtbot, tmp_path):
    give(sheet, "drop", halves(tmp_path / "a.png", (800, 1000)))
    dialog = ready(sheet, qtbot)
    view, slider = dialog.view, sheet.find(QSlider)
    assert dialog.front.accessibleName() == sheet.state.heroes[0].card.name
    sheet.press("+", "+", "-")
    assert (view.frame.zoom, slider.value()) == (pytest.approx(1.15), 7)
    middle = QPointF(view.rect().center())
    spin = (QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view, QWheelEvent(middle, view.mapToGlobal(middle), *spin))
    assert view.frame.zoom == pytest.approx(1.15**5)
    sheet.press("Left")
    assert view.frame.x > 0.51
    slider.setFocus()
    sheet.press("End")
    sheet.drag(view, view.mapToGlobal(view.rect().center() - QPoint(0, 190)))
    assert colour_at(dialog.front.grab().toImage(), 0.5, 0.15) == near(BLUE)
    close = use(sheet, qtbot)
    assert (close.size, close.getpixel((50, 5))) == ((100, 125), near(BLUE))

    sheet.click("Portrait")
    sheet.pick("Frame again…")
    assert ready(sheet, qtbot).view.frame.zoom == 8
    sheet.press(*"-" * 16)
    sheet.click(sheet.find(QCheckBox))
    engraved = use(sheet, qtbot)
    red, green, blue = engraved.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
    assert engraved.size == (960, 1200)
    assert red > green > blue


def test_a_picture_whose_original_is_gone_is_framed_from_what_was_kept(sheet, qtbot, tmp_path):
    give(sheet, "drop", halves(tmp_path / "a.png"))
    use(sheet, qtbot)
    (tmp_path / "a.png").unlink()
    sheet.click("Portrait")
    sheet.pick("Frame again…")
    assert use(sheet, qtbot).size == (400, 500)


def test_other_widgets_take_drops_but_only_of_one_picture_and_cancel_changes_nothing(sheet, qtbot, tmp_path):
    picture, caption = halves(tmp_path / "a.png"), sheet.find(QLabel, within=sheet.page)
    sheet.find(PortraitField).accept_drops_on(caption)
    for data in (files(tmp_path), files(picture, picture), files(tmp_path / "table.csv")):
        drop(sheet, caption, data)
        assert not isinstance(sheet.dialog, FramingDialog)
        if sheet.dialog:
            sheet.press("Escape")
    drop(sheet, caption, files(picture))
    ready(sheet, qtbot)
    sheet.click("Cancel")
    assert not sheet.dialog
    assert not sheet.state.heroes[0].card.picture


def open_folder(master, qtbot, folder, pack="Mine"):
    changes = []
    PictureFolderDialog(
        master.window, Destination(master.window.library, "angoli", pack, changes.append), [folder]
    )
    qtbot.waitUntil(lambda: "Looking for" not in master.texts())
    master.settle()
    return changes


def rows(dialog):
    items = map(dialog.list.topLevelItem, range(dialog.list.topLevelItemCount()))
    return [(item.text(1), item.text(2)) for item in items]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "art" / "more").mkdir(parents=True)
    for name in ("ENTITA_del-pozzo.png", "lamp.jpg", "more/winged-hound.webp", "more/Winged_hound.png"):
        halves(tmp_path / "art" / name)
    for name in ("broken.png", "._lamp.jpg", "notes.txt"):
        (tmp_path / "art" / name).write_text("not a picture")
    return tmp_path / "art"


def test_a_folder_matches_cards_by_name_makes_the_rest_and_is_one_undo(master, qtbot, folder):
    library = master.start().window.library
    cards = [CreatureCard(name="Entità del Pozzo", cost=9), ItemCard(name={"it": "Lume", "en": "Lamp"})]
    user_packs.save_cards(library, user_packs.own_pack(library, "Mine", "angoli"), cards)
    before = library.in_pack("Mine")
    changes = open_folder(master, qtbot, folder, "new-reality")
    assert "cannot be changed" in master.texts()
    assert not master.dialog.ok.isEnabled()
    master.fill("Pack", "Mine")
    assert rows(master.dialog) == [
        ("Broken", "New creature"),
        ("Entità del Pozzo", "Gets this picture"),
        ("Lamp", "Gets this picture"),
        ("Winged hound", "New creature"),
        ("Winged hound", "Left out: same name as above"),
    ]
    master.click(master.find(QCheckBox))
    master.click("Import")
    qtbot.waitUntil(lambda: bool(changes))
    master.settle()
    assert "broken.png cannot be opened" in master.texts()
    saved = [entry.card for entry in Library().in_pack("Mine")]
    assert [card.name for card in saved] == [cards[0].name, "Winged hound", cards[1].name]
    assert saved[0].cost == 9
    assert {Image.open(io.BytesIO(library.pictures.read(card.picture))).size for card in saved} == {
        portraits.SIZE
    }
    [change] = changes
    change.undo()
    assert library.in_pack("Mine") == before


def test_a_cancelled_folder_changes_nothing(master, qtbot, folder):
    changes = open_folder(master.start(), qtbot, folder)
    cancel_while_saving(master)
    assert master.dialog.ok.isEnabled()
    assert (changes, list(resources.user_packs_dir().glob("*"))) == ([], [])


def test_a_folder_without_pictures_says_so(master, qtbot, tmp_path):
    (tmp_path / "empty").mkdir()
    open_folder(master.start(), qtbot, tmp_path / "empty")
    assert "There are no pictures in" in master.texts()
    assert not master.dialog.ok.isEnabled()
