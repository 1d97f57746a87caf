"""Takes backups at the right moments, in a thread, and says when one fails."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from vtt.campaign.campaign import Campaign
from vtt.engine.errors import UserError
from vtt.platform import logs
from vtt.platform.i18n import _
from vtt.storage.backups import taking
from vtt.storage.database import Damaged

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

# By then the table is on the screen, and nobody has had time to change it.
_AFTER_OPENING_MS = 400


class AutomaticBackups(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign: Campaign | None = None
        self._jobs: list[Future[taking.Backup | None]] = []
        self._opening = QTimer(self, singleShot=True, interval=_AFTER_OPENING_MS)
        self._opening.timeout.connect(lambda: self._back_up("opening"))
        # Polled, so that the worker never touches a Qt object.
        self._clock = QTimer(self, interval=50)
        self._clock.timeout.connect(self._collect)

    @cached_property
    def _worker(self) -> "ThreadPoolExecutor":
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(1)

    def opened(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._opening.start()

    def played(self, events: Sequence[object]) -> None:
        if self._campaign and any(map(self._campaign.game.begins_session, events)):
            self._back_up("session")

    def closed(self) -> None:
        self._opening.stop()
        self._back_up("closing")
        self._campaign = None

    def finish(self) -> None:
        """Waits for every backup that is due."""
        if self._opening.isActive():
            self._opening.stop()
            self._back_up("opening")
        for job in self._jobs:
            job.exception()
        self._collect()

    def _back_up(self, reason: taking.Reason) -> None:
        if self._campaign:
            self._jobs.append(self._worker.submit(taking.take, self._campaign.path, reason))
            self._clock.start()

    def _collect(self) -> None:
        while self._jobs and self._jobs[0].done():
            try:
                self._jobs.pop(0).result()
            except UserError as error:
                logs.note_exception("A backup failed", error)
                advice = _("No backup of it was made. The good ones are under “Earlier states”.")
                self.failed.emit(f"{error} {advice}" if isinstance(error, Damaged) else str(error))
        if not self._jobs:
            self._clock.stop()
