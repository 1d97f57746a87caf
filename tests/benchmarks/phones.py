"""Eight seats on loopback, in two languages: a tap, the master's key, joining, and a start without phones."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count, cycle
from statistics import median

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from tests.benchmarks.figures import Figure, percentile, ratio, report, timed
from tests.benchmarks.live import Live, pause, turn
from tests.benchmarks.sample_fights import SECONDS_BETWEEN_PRESSES, Preview, whole_step
from tests.support.phones import open_phones, until
from vtt.campaign.files.catalogue import create_sample
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.qt.app import make_application

SEATS, SAMPLES, MOST_IN_A_FIGHT = 8, int(os.environ.get("GETTONE_SAMPLES", "100")), 25
_OF_PHONES = (
    "vtt.web",
    "vtt.qt.phones",
    "vtt.campaign.seats",
    "uvicorn",
    "starlette",
    "jinja2",
    "PySide6.QtNetwork",
)


class Evening:
    def __init__(self, players: subprocess.Popen[str]) -> None:
        self.live, self._players = Live(Library()), players
        self._languages: dict[str, str] = {}

    def _order(self, *words: str) -> None:
        print(*words, file=self._players.stdin, flush=True)

    def _answer(self) -> float:
        return float(self._players.stdout.readline())

    def begin(self, game: str, seed: int, *, seated: bool) -> None:
        """The sample fight, with twice the heroes and more foes."""
        while other := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            other.close()
        campaign = create_sample(GAMES[game], self.live.window.library, seed=seed)
        for hero in campaign.state.heroes[: SEATS - len(campaign.state.heroes)]:
            campaign.submit(AddHero(hero.card))
        campaign.submit(AddCreatures(campaign.state.creatures[0].card, 3, reveal=True))
        self.live.play(campaign)
        self._preview = Preview(self.live)
        if seated:
            self._seat_everyone()

    def _seat_everyone(self) -> None:
        phones = open_phones(self.live.window)
        self._languages = dict(
            zip((hero.id for hero in self.live.campaign.state.heroes), cycle(("en", "it")))
        )
        for hero, language in self._languages.items():
            self._order("join", hero, phones.join_url, language)
            until(lambda hero=hero: any(guest.hero == hero and guest.present for guest in phones.guests))
            self._answer()
            phones.admit(phones.guests[-1].id)
        assert sum(guest.admitted and guest.present for guest in phones.guests) == SEATS
        pause(1)

    def _steps(self) -> Iterator[int]:
        for step in range(MOST_IN_A_FIGHT):
            if QApplication.activeModalWidget() or self.live.window.stage.on_show.announcement:
                return
            yield step
            pause(SECONDS_BETWEEN_PRESSES)

    def keys(self) -> list[float]:
        return [whole_step(self.live, self._preview) * 1000 for _step in self._steps()]

    def taps(self) -> Iterator[float]:
        """From before the phone connects until the X server has the pixels of both windows."""
        campaign, room = self.live.campaign, self.live.screen.context.controller.room()
        for _step in self._steps():
            views = {hero: room.seat(hero, code).seat_view() for hero, code in self._languages.items()}
            if not (hero := next((hero for hero, view in views.items() if view.now.gestures), "")):
                whole_step(self.live, self._preview)
                continue
            head, deadline = campaign.head, time.monotonic() + 30
            self._order("tap", hero, views[hero].now.gestures[0].tap.id)
            while campaign.head == head:
                assert time.monotonic() < deadline, "The tap never arrived"
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            turn(lambda: None)
            landed = time.monotonic()
            yield landed - self._answer()


def first_screen(evening: Evening, game: str) -> Iterator[Figure]:
    from tests.support.browser import Browser

    evening.begin(game, 1, seated=False)
    with closing(Browser()) as browser:
        player = browser.phone(scale=3)
        player.weigh()
        player.join(open_phones(evening.live.window), evening.live.campaign.state.heroes[0].id)
        size, requests = player.bytes_received() / 1000, len(player.requests)
    what, figure = f"Joining and the first screen, {GAMES[game].name}", f"{size:.0f} kB, {requests} requests"
    yield Figure(what, figure, "", "at most 500 kB, 15 requests", size <= 500 and requests <= 15)


def play(evening: Evening, game: str) -> Iterator[Figure]:
    taps, alone, seated, seeds, name = [], [], [], count(1), GAMES[game].name
    while len(taps) < SAMPLES:
        evening.begin(game, next(seeds), seated=True)
        taps += evening.taps()
    yield timed(f"Tap to the TV, {name}", taps, "", 60)
    while len(seated) < SAMPLES:
        seed = next(seeds)
        # In turns, and each first as often, so that neither a busy moment nor a warm cache favours one.
        for taken in (alone, seated) if seed % 2 else (seated, alone):
            evening.begin(game, seed, seated=taken is seated)
            taken += evening.keys()
    yield ratio(f"Key with 8 seats, {name}: median", median(seated), median(alone), "ms", "with none", 1.1)
    yield ratio("The same: 95%", percentile(seated), percentile(alone), "ms", "with none", 1.1)


def measure() -> Iterator[Figure]:
    make_application()
    command = [sys.executable, "-m", "tests.benchmarks.phone_players"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as players:
        evening = Evening(players)
        for game in GAMES:
            evening.begin(game, 1, seated=False)
        # The `start` benchmark gives the time.
        loaded = [name for name in sys.modules if name.startswith(_OF_PHONES)]
        yield Figure("Modules of phones loaded while they are off", str(len(loaded)), "", "none", not loaded)
        for game in GAMES:
            yield from play(evening, game)
            yield from first_screen(evening, game)
        evening.live.window.close()


if __name__ == "__main__":
    report(measure())
