"""Runs in either of the `trees`, so that both are measured by the same lines.

With a game and a file, it saves that game's sample. Otherwise it answers each line of its input, a game and
a count, with the seconds that so many presses of Space took.
"""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

import vtt
from tests.benchmarks.live import Library, Live, bring_up, pause, press, turn
from vtt.qt.app import make_application

if not Path(vtt.__file__).with_name("games").is_dir():
    from vtt.campaign.catalogue import create_sample
    from vtt.systems import SYSTEMS as GAMES
else:
    from vtt.campaign.files.catalogue import create_sample
    from vtt.games import GAMES

# A quick master, who waits only for the cards to land. The TV may still be in the middle of its show.
SECONDS_BETWEEN_PRESSES = 0.4


class Preview(QObject):
    """Knows whether the master's preview has yet to show what the TV does."""

    def __init__(self, live: Live) -> None:
        super().__init__()
        self.behind, self.viewport = False, live.screen.table.sides.preview.viewport()
        self.viewport.installEventFilter(self)
        live.window.stage.laid.connect(self._fall_behind)

    def _fall_behind(self) -> None:
        self.behind = True

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        self.behind &= event.type() != QEvent.Type.Paint
        return False


def whole_step(live: Live, preview: Preview) -> float:
    """The key's turn, and each turn that work was put off to. A preview that waits is not waited for."""
    put_off = [timer for timer in live.window.findChildren(QTimer) if not timer.interval()]
    seconds = turn(partial(press, live.window, Qt.Key.Key_Space))
    while any(timer.isActive() for timer in put_off):
        seconds += turn()
    if preview.behind and preview.viewport.isVisible():
        seconds += turn(preview.viewport.update)
    return seconds


def presses(live: Live, game: str) -> Iterator[float]:
    for seed in count(1):
        live.play(create_sample(GAMES[game], live.window.library, seed=seed))
        first, preview = live.campaign.head, Preview(live)
        while not QApplication.activeModalWidget():
            before, seconds = live.campaign.head, whole_step(live, preview)
            if live.campaign.head == before:
                break
            pause(SECONDS_BETWEEN_PRESSES)
            yield seconds
        assert live.campaign.head != first, "Space did nothing"
        while other := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            other.close()


def serve() -> None:
    make_application()
    live = Live(Library())
    fights = {game: presses(live, game) for game in GAMES}
    for game, times in map(str.split, sys.stdin):
        if live.window.isVisible():
            # The other tree's windows have been in front.
            live.window.players.raise_()
            live.window.raise_()
            bring_up(live.window)
        print(*islice(fights[game], int(times)), flush=True)
    live.window.close()


if __name__ == "__main__":
    if sys.argv[1:]:
        create_sample(GAMES[sys.argv[1]], Library(), Path(sys.argv[2]), seed=1).close()
    else:
        serve()
