"""A trial that runs behind the window. Only the latest one asked for is reported."""

from contextlib import closing
from threading import Event, Thread

from PySide6.QtCore import QObject, QTimer, Signal

from vtt.engine.errors import UserError
from vtt.trials import workers
from vtt.trials.tally import Tally
from vtt.trials.trial import Trial

# Always the same, so that a changed figure comes from a changed encounter and not from luck.
SEED = 1


class _Run(Thread):
    """It touches no widget, since the dialog may close at any moment."""

    def __init__(self, trial: Trial, fights: int) -> None:
        super().__init__(daemon=True)
        self._tallies = workers.run(trial, fights, SEED)
        self.stop, self.tally, self.error = Event(), Tally(), ""

    def run(self) -> None:
        try:
            with closing(self._tallies):
                for tally in self._tallies:
                    if self.stop.is_set():
                        return
                    self.tally = tally
        except UserError as error:
            self.error = str(error)


class TrialRunner(QObject):
    progressed = Signal(object)
    # With what went wrong, if anything did.
    ended = Signal(str)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._run: _Run | None = None
        self._reported = 0
        self._clock = QTimer(self, interval=80)
        self._clock.timeout.connect(self._look)

    @property
    def running(self) -> bool:
        return self._run is not None

    def start(self, trial: Trial, fights: int) -> None:
        self.cancel()
        self._run = run = _Run(trial, fights)
        self.destroyed.connect(lambda: run.stop.set())
        self._reported = 0
        run.start()
        self._clock.start()

    def cancel(self) -> None:
        self._clock.stop()
        if self._run:
            self._run.stop.set()
        self._run = None

    def _look(self) -> None:
        if run := self._run:
            over = not run.is_alive()
            if run.tally.fights != self._reported:
                tally = run.tally
                self._reported = tally.fights
                self.progressed.emit(tally)
            if over:
                self.cancel()
                self.ended.emit(run.error)
