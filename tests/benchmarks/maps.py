"""A large map with 30 chips on both screens: opening it, its frames and its memory."""

import math
import multiprocessing
import os
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.figures import MAP_FILE, Figure, report, resident_megabytes, timed
from tests.benchmarks.live import Live, pause, turn
from tests.support.map_window import pending
from vtt.campaign.campaign import Campaign
from vtt.features.maps import commands as c
from vtt.features.maps.requests import SeeMap
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.app import make_application

CHIPS, HEROES = 30, 4
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
FRAME = 1 / 60


def draw_a_map(
    path: Path, squares: tuple[int, int] = (48, 27), pixels: int = 128, kind: str = "WEBP"
) -> None:
    """Halls of eight squares by nine, with a door between each two."""
    from PIL import Image

    from tests.support.map_window import noise, universal_vtt

    (columns, rows), chance = squares, random.Random(1)
    picture = noise((columns * 12, rows * 12), chance).resize(
        (columns * pixels, rows * pixels), Image.BILINEAR
    )
    corners = [(x, y) for x in range(0, columns, 8) for y in range(0, rows, 9)]
    walls = [
        [(x, y + 4), *((x + step, y + step % 2 / 4) for step in range(9)), (x + 8, y + 4)] for x, y in corners
    ] + [[(x, y + 5), (x, y + 9)] for x, y in corners]
    universal_vtt(path, picture, pixels, walls, [((x, y + 4), (x, y + 5)) for x, y in corners if x], kind)


class Session(QObject):
    def __init__(self, live: Live) -> None:
        super().__init__()
        self._live, self._top, self._painted = live, live.window.windowHandle(), False
        self._context = live.screen.context
        self.memory = [resident_megabytes(os.getpid())]

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        self._painted |= event.type() == QEvent.Type.Paint
        return False

    def _busy(self) -> bool:
        scene, tv = self.page.scene, self._live.window.tv
        moving = any(one.motion.running or one.budget.busy for one in (scene, tv.stage))
        jobs = (
            pending(scene.ground)
            or self.page.warming.running
            or self.page.decoding.running
            or (tv.stage.map and (pending(tv.projector) or tv.stage.map.fading.running))
        )
        return scene.map is None or moving or scene.lens.motion.running or bool(jobs)

    def _turns(
        self, gesture: Callable[[], object], more: Callable[[], bool], *, every: bool = False
    ) -> list[float]:
        """The gesture's own, and each later one that paints on either screen."""
        taken, deadline = [turn(gesture)], time.monotonic() + 300
        while more():
            assert time.monotonic() < deadline, "It never came to rest"
            time.sleep(0.001)
            self._painted = False
            seconds = turn()
            taken += [seconds] * (every or self._painted)
            self.memory.append(resident_megabytes(os.getpid()))
        return taken

    def _frame(self, gesture: Callable[[], object], seconds: float = FRAME) -> list[float]:
        end = time.monotonic() + seconds
        return self._turns(gesture, lambda: time.monotonic() < end)

    def open(self, file: Path) -> list[float]:
        """Every turn of the event loop, from the key that calls up the map's place until it is on the TV."""
        taken = [turn(partial(self._context.do, SeeMap(), self._live.screen))]
        self.page = self._live.screen.table.map
        for view in (self.page.canvas, self._live.window.players):
            view.viewport().installEventFilter(self)
        taken += self._turns(partial(self.page.canvas.files_dropped.emit, [file]), self._busy, every=True)
        return taken + self._turns(
            partial(self._send, c.ShowMap(self.page.scene.map.key)), self._busy, every=True
        )

    def _send(self, command: object) -> None:
        assert self._context.submit(command), command

    def _place(self, x: float, y: float) -> tuple[float, float]:
        width, height = self.page.scene.map.size
        return width * x, height * y

    def fill(self) -> None:
        key, cards = self.page.scene.map.key, self._context.library.cards("angoli")
        self._send(c.SetFog(key, c.Outline((self._place(0.3, 0.3), self._place(0.7, 0.7)))))
        self._send(c.PlaceParty(key, self._place(0.46, 0.5)))
        creatures = islice(cycle(card for card in cards if card.kind == "creature"), CHIPS - HEROES)
        for number, card in enumerate(creatures):
            self._send(
                c.PlaceCard(key, self._place(0.34 + number % 7 * 0.05, 0.34 + number // 7 * 0.1), card)
            )
        if not self.page.scene.map.sight:
            self._send(c.SetSight(key, True))
        self._turns(partial(self.page.canvas.zoom, 1), self._busy)
        assert len(self.page.scene.crowd.chips) == len(self._live.window.stage.map.crowd.chips) == CHIPS

    def _point(self, place: tuple[float, float]) -> QPoint:
        on_screen = self.page.canvas.on_screen(self.page.scene.lens.to_view.map(QPointF(*place)))
        return self._top.mapFromGlobal(on_screen)

    def _loop(self, start: QPoint, radius: int, share: float = 1) -> list[float]:
        """With the button held, around a circle in two seconds, and then all that follows from letting go."""
        taken, point = self._frame(partial(QTest.mousePress, self._top, LEFT, PLAIN, start)), start
        for step in range(1, round(120 * share) + 1):
            angle = step / 120 * math.tau
            point = start + QPoint(round(radius * math.sin(angle)), round(radius * (1 - math.cos(angle)) / 2))
            taken += self._frame(partial(QTest.mouseMove, self._top, point))
        return taken + self._turns(partial(QTest.mouseRelease, self._top, LEFT, PLAIN, point), self._busy)

    def pan(self) -> list[float]:
        before = self.page.scene.lens.to_view
        taken = self._loop(self._point(self._place(0.25, 0.25)), 260, 0.95)
        assert self.page.scene.lens.to_view != before
        return taken

    def _wheel(self, notches: int) -> None:
        viewport = self.page.canvas.viewport()
        local = QPointF(viewport.rect().center())
        rest = (Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(
            viewport,
            QWheelEvent(local, viewport.mapToGlobal(local), QPoint(), QPoint(0, 120 * notches), *rest),
        )

    def zoom(self) -> list[float]:
        taken = []
        for way in (1, -1, 1, -1):
            for _notch in range(7):
                taken += self._frame(partial(self._wheel, way), 0.06)
            taken += self._turns(lambda: None, self._busy)[1:]
        return taken

    def _changing_the_fog(self, start: QPoint, radius: int) -> list[float]:
        before, taken = self.page.scene.map.fog, self._loop(start, radius, 0.8)
        assert self.page.scene.map.fog != before
        return taken

    def brush(self) -> list[float]:
        self.page.canvas.strip.take(1)
        taken = self._changing_the_fog(self._point(self._place(0.5, 0.27)), 420)
        self.page.canvas.strip.take(0)
        return taken

    def drag_with_sight(self) -> list[float]:
        key = self.page.scene.map.key
        hero = next(chip for chip in self.page.scene.map.chips if chip.side == "hero")
        self._send(c.SetFog(key, c.Outline((self._place(0.5, 0), self._place(1, 0.5))), cover=True))
        self._turns(lambda: None, self._busy)
        return self._changing_the_fog(self._point(hero.at), 150)

    def move_the_frame(self) -> list[float]:
        key, size = self.page.scene.map.key, self._place(0.5, 0.5)
        moves = (c.SetCamera(key, self._place(x, 0.5), size) for x in (0.4, 0.6, 0.45, 0.55))
        return [seconds for move in moves for seconds in self._turns(partial(self._send, move), self._busy)]


def measure() -> Iterator[Figure]:
    resources.data_dir().mkdir(parents=True, exist_ok=True)
    file = Path(os.environ.get(MAP_FILE) or resources.data_dir() / "halls.dd2vtt")
    if MAP_FILE not in os.environ:
        # Elsewhere, so that its memory and its imports are not found ready.
        (drawing := multiprocessing.Process(target=draw_a_map, args=(file,))).start()
        drawing.join()
    make_application()
    live = Live(library := Library())
    heroes = [AddHero(card) for card in library.cards("angoli") if card.kind == "hero"][:HEROES]
    live.play(
        Campaign.create(
            resources.data_dir() / "map.gettone", "Map", GAMES["angoli"], library, setup=heroes, seed=1
        )
    )
    # By then the window has made what it makes while nobody is playing.
    pause(4)
    session, start = Session(live), time.monotonic()
    longest = max(session.open(file)) * 1000
    whole = f"{time.monotonic() - start:.1f} s in all"
    yield Figure(
        f"Opening {file.name}: the longest pause", f"{longest:.0f} ms", whole, "under 100 ms", longest < 100
    )
    session.fill()
    for gesture in (
        session.pan,
        session.zoom,
        session.brush,
        session.drag_with_sight,
        session.move_the_frame,
    ):
        yield timed(
            f"Frames of a map with {CHIPS} chips: {gesture.__name__.replace('_', ' ')}", gesture(), "", 16
        )
        pause(0.3)
    before, most, now = session.memory[0], max(session.memory), session.memory[-1]
    added = f"{most - before:.0f} MB at most, {now - before:.0f} at the end"
    yield Figure(
        "Memory that the map adds", added, f"{before:.0f} MB without", "at most 250 MB", most - before <= 250
    )
    live.window.close()


if __name__ == "__main__":
    report(measure())
