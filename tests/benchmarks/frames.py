"""How long each frame takes with 200 creatures on the table and on the TV."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.bare_window import BareWindow
from tests.benchmarks.figures import Figure, percentile, report, timed
from tests.benchmarks.live import Live, bring_up, pause, press, turn
from vtt.campaign.campaign import Campaign
from vtt.features.stage import roster
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import CreatureCard, HeroCard
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.app import make_application

CARDS = 200
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def crowded_fight(library: Library) -> Campaign:
    # The rules allow fewer, so this is more than any user can put on a table.
    roster.MOST_CREATURES = CARDS
    cards = library.cards("angoli")
    heroes = [card for card in cards if isinstance(card, HeroCard)][:4]
    creatures = islice(cycle(card for card in cards if isinstance(card, CreatureCard)), CARDS)
    setup = [*map(AddHero, heroes), *map(AddCreatures, creatures), c.StartFight()]
    file = resources.data_dir() / "crowd.gettone"
    return Campaign.create(file, "Crowd", GAMES["angoli"], library, setup=setup, seed=1)


class Gestures:
    def __init__(self, live: Live) -> None:
        self._live, self._canvas = live, live.screen.table.canvas
        self._scene, self._top = self._canvas.table, live.window.windowHandle()
        assert len(self._scene.pieces) == CARDS

    def _pull(self, start: QPoint, *stops: QPoint) -> list[float]:
        """With the button held, through points of the screen, a sixtieth of the way in each frame."""
        start, *stops = map(self._top.mapFromGlobal, (start, *stops))
        turn(partial(QTest.mousePress, self._top, LEFT, PLAIN, start))
        taken = []
        for origin, stop in zip((start, *stops), stops, strict=False):
            for step in range(3, 61):
                point = origin + (stop - origin) * (step / 60)
                taken += self._live.frames(partial(QTest.mouseMove, self._top, point))
        press(self._live.window, Qt.Key.Key_Escape)
        QTest.mouseRelease(self._top, LEFT, PLAIN, stops[-1])
        pause(0.5)
        return taken

    def _wheel(self, notches: int) -> None:
        middle = self._canvas.on_screen(self._scene.pieces[f"c{CARDS // 2 + 12}"].home.center())
        local = QPointF(self._canvas.viewport().mapFromGlobal(middle))
        rest = (Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        event = QWheelEvent(local, QPointF(middle), QPoint(), QPoint(0, 120 * notches), *rest)
        QApplication.sendEvent(self._canvas.viewport(), event)

    def drag(self) -> list[float]:
        """A card from the deck, to and fro over the creatures."""
        sprites = (self._scene.deck, *(self._scene.pieces[f"c{n}"] for n in (1, CARDS, 60)))
        return self._pull(*(self._canvas.on_screen(sprite.home.center()) for sprite in sprites))

    def flip(self) -> list[float]:
        taken = []
        for number in range(1, CARDS, 25):
            self._live.screen.context.select(f"c{number}")
            pause(0.1)
            taken += self._live.frames(partial(press, self._live.window, Qt.Key.Key_F))
        return taken

    def deal(self) -> list[float]:
        """Space, which also saves a step; its frame is among these."""
        space = partial(press, self._live.window, Qt.Key.Key_Space)
        return [seconds for _hand in range(8) for seconds in self._live.frames(space)]

    def zoom(self) -> list[float]:
        """In and out through every size, three times. Only the first finds nothing cached."""
        notches = (*[1] * 4, *[-1] * 4) * 3
        return [seconds for notch in notches for seconds in self._live.frames(partial(self._wheel, notch))]

    def pan(self) -> list[float]:
        """At twice the size, so that cards keep coming into sight."""
        self._live.frames(partial(self._canvas.zoom, 3))
        canvas = self._canvas
        line = (QPoint(x, canvas.height() // 2) for x in range(canvas.width() // 2, canvas.width()))
        felt = next(point for point in line if canvas.spot_at(canvas.mapToScene(point)).kind == "felt")
        start = canvas.viewport().mapToGlobal(felt)
        return self._pull(start, start + QPoint(-300, -240), start + QPoint(300, -240), start)


def bare_frames() -> list[float]:
    window = BareWindow()
    window.showMaximized()
    bring_up(window)
    taken = [turn(partial(press, window, Qt.Key.Key_Space)) for _frame in range(100)]
    window.close()
    return taken


def measure() -> Iterator[Figure]:
    make_application()
    baseline = f"{percentile(bare_frames()) * 1000:.1f} ms bare window"
    live = Live(library := Library())
    live.play(crowded_fight(library))
    gestures = Gestures(live)
    for gesture in (gestures.drag, gestures.flip, gestures.deal, gestures.pan, gestures.zoom):
        yield timed(f"Frames with {CARDS} cards: {gesture.__name__}", gesture(), baseline, 16)
        live.screen.table.canvas.zoom(0)
        pause(0.5)
    live.window.close()


if __name__ == "__main__":
    report(measure())
