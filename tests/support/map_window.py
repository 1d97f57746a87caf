"""A master at the map, and maps to play on."""

import base64
import io
import json
import random
from itertools import pairwise
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QMimeData, QObject, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from tests.support.window import LEFT, PLAIN, Master
from vtt.display import Fog, MapView, Point
from vtt.qt.pages.map.page import MapPage
from vtt.qt.widgets.jobs import Job

HALL, CRYPT = "#c9a45c", "#ff00ff"


def two_rooms(path: Path, pixels: int = 20) -> Path:
    """A Universal VTT file of 20 by 10 squares: a hall on the left, and behind a door a magenta crypt."""
    picture = Image.new("RGB", (20 * pixels, 10 * pixels), HALL)
    picture.paste(CRYPT, (round(10.3 * pixels), 0, 20 * pixels, 10 * pixels))
    walls = [[(10, 4), (10, 1), (1, 1), (1, 9), (10, 9), (10, 6)], [(10, 1), (19, 1), (19, 9), (10, 9)]]
    return universal_vtt(path, picture, pixels, walls, [((10, 4), (10, 6))])


def universal_vtt(path: Path, picture: Image.Image, pixels: int, walls, doors, kind: str = "PNG") -> Path:
    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    picture.save(file := io.BytesIO(), kind)
    [origin, size] = points([(0, 0), (picture.width / pixels, picture.height / pixels)])
    document = {
        "format": 0.3,
        "resolution": {"map_origin": origin, "map_size": size, "pixels_per_grid": pixels},
        "line_of_sight": [points(wall) for wall in walls],
        "portals": [{"position": points(ends)[0], "bounds": points(ends), "closed": True} for ends in doors],
        "image": base64.b64encode(file.getvalue()).decode(),
    }
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def noise(size: tuple[int, int], chance: random.Random) -> Image.Image:
    return Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1]))


def shows_the_crypt(image: QImage, lean: int = 40) -> bool:
    """Any pixel that leans to magenta. Some portraits do, a little."""
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = Image.frombytes("RGBA", plain.size().toTuple(), bytes(plain.constBits()))
    colours = pixels.getcolors(plain.width() * plain.height())
    return any(min(red, blue) > green + lean for _count, (red, green, blue, _alpha) in colours)


def pending(owner: QObject) -> list[Job | QTimer]:
    """The work that it has under way or has put off."""
    timers = (timer for timer in owner.findChildren(QTimer) if timer.isActive())
    return [*(job for job in owner.findChildren(Job) if job.running), *timers]


def finish_work(owner: QObject) -> None:
    while waiting := pending(owner):
        if isinstance(first := waiting[0], Job):
            first.finish()
        else:
            first.stop()
            first.timeout.emit()


class Mapper:
    def __init__(self, master: Master) -> None:
        self.master = master

    @property
    def page(self) -> MapPage:
        return self.master.find(MapPage, within=self.master.window)

    @property
    def view(self) -> MapView:
        return self.page.scene.map

    def settle(self) -> None:
        """Until both screens show the map as it will stay."""
        self.master.settle()
        for page in self.master.visible(MapPage, self.master.window):
            page.scene.lens.motion.finish()
            for owner in (page.scene.ground, page.copying):
                finish_work(owner)
            page.warming.finish()
            page.scene.motion.finish()
        tv = self.master.window.tv
        if tv.stage.map:
            tv.projector.follow()
            finish_work(tv.projector)
            tv.stage.map.fading.finish()
        tv.stage.motion.finish()
        self.master.settle()

    def drop_file(self, path: Path, onto: QWidget | None = None) -> None:
        onto, data = onto or self.page, QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        window = onto.window().windowHandle()
        point = window.mapFromGlobal(onto.mapToGlobal(QPointF(onto.rect().center())))
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            QApplication.sendEvent(window, kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN))
        self.settle()

    def open(self, path: Path) -> "Mapper":
        self.master.press("Shift+J")
        self.drop_file(path)
        return self

    def at(self, x: float, y: float) -> QPoint:
        """A place of the map, on the screen."""
        return self.page.canvas.on_screen(self.page.scene.lens.to_view.map(QPointF(x, y)))

    def spot(self, key: str) -> QPoint:
        """`deck` (or the die), `pot`, or the key of a chip."""
        scene = self.page.scene
        sprite = (
            (scene.deck if scene.deck.isVisible() else scene.die) if key == "deck" else scene.sprite_of(key)
        )
        return self.page.canvas.on_screen(sprite.home.center())

    def chip(self, name: str):
        return next(
            chip for chip in (*self.view.chips, *self.view.waiting) if chip.front.name.startswith(name)
        )

    def click(self, *places: Point) -> None:
        for place in places:
            self.master.click(self.at(*place))
            self.settle()

    def drag(self, *path: Point | QPoint) -> None:
        stops = [one if isinstance(one, QPoint) else self.at(*one) for one in path]
        self.master.lift(stops[0], stops[1])
        for start, end in pairwise(stops[1:]):
            for share in (0.3, 0.6, 1):
                self.master.hover(start + (end - start) * share)
        self.master.release(stops[-1])
        self.settle()

    def take(self, *names: str) -> None:
        """A tool, and then one of its ways."""
        for name in names:
            self.master.click(name)
        self.settle()

    def menu(self, *path: str) -> None:
        self.master.click(self.master.find(QPushButton, "Map", within=self.page))
        self.master.pick(*path)
        self.settle()

    def tv(self) -> QImage:
        self.settle()
        window = self.master.window.players
        window.grab()
        # After a zoom the chips are sharpened a few at a time.
        while window.stage.budget.busy:
            QApplication.processEvents()
        return window.grab().toImage()


def repainted_under(fog: Fog, size: Point, picture: Image.Image, chance: random.Random) -> Image.Image:
    """Every pixel that the fog so much as touches is another."""
    cells = Image.frombytes("1", (fog.columns, fog.rows), fog.bits).convert("L")
    clear = cells.resize(picture.size, Image.Resampling.BOX, (0, 0, size[0] / fog.cell, size[1] / fog.cell))
    return Image.composite(
        picture, noise(picture.size, chance), clear.point(lambda level: 255 * (level == 255))
    )
