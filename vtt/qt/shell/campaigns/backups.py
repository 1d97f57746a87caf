"""Takes backups at the right moments, in the background, and says when one fails."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from vtt.campaign.campaign import Campaign
from vtt.campaign.files.backups import back_up
from vtt.engine.errors import UserError
from vtt.platform import logs
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import delayed
from vtt.qt.widgets.jobs import Job
from vtt.storage.backups import taking
from vtt.storage.database import Damaged

# By then the table is on the screen, and nobody has had time to change it.
_AFTER_OPENING_MS = 400


class AutomaticBackups(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign: Campaign | None = None
        self._job = Job(self, self.failed.emit)
        self._opening = delayed(self, _AFTER_OPENING_MS, lambda: self._back_up("opening"))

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
        self.hasten().finish()

    def hasten(self) -> Job:
        """With every backup that is due."""
        if self._opening.isActive():
            self._opening.stop()
            self._back_up("opening")
        return self._job

    def _back_up(self, reason: taking.Reason) -> None:
        if self._campaign:
            self._job.queue(partial(_take, self._campaign.path, reason))


def _take(path: Path, reason: taking.Reason) -> None:
    try:
        back_up(path, reason)
    except UserError as error:
        logs.note_exception("A backup failed", error)
        if not isinstance(error, Damaged):
            raise
        advice = _("No backup of it was made. The good ones are under “Earlier states”.")
        raise UserError(f"{error} {advice}") from None
