"""Saving text while it is typed, without a write to disk for every key."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QWidget

from vtt.engine.errors import UserError
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import delayed
from vtt.qt.widgets.notice import dismiss, explain

PAUSE_MS, RETRY_MS = 200, 3000


class Autosave(QObject):
    """Saves soon after a change however fast the typing goes, and at once when its widget is hidden."""

    def __init__(self, owner: QWidget, save: Callable[[], object], text: Callable[[], str]) -> None:
        super().__init__(owner)
        self._owner, self._save, self.text = owner, save, text
        self.pending = False
        # Why the last attempt failed, if it did.
        self.failure = ""
        self._timer = delayed(self, PAUSE_MS, self.flush)
        owner.installEventFilter(self)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.flush)

    def touch(self) -> None:
        self.pending = True
        if not self._timer.isActive():
            self._timer.start(PAUSE_MS)

    def flush(self) -> bool:
        self._timer.stop()
        if not self.pending:
            return True
        try:
            self._save()
        except UserError as error:
            if not self.failure:
                advice = _("Your text is not saved yet. Gettone keeps trying.")
                explain(self._owner.window(), f"{error}\n{advice}", lasting=True)
            self.failure = str(error)
            self._timer.start(RETRY_MS)
            return False
        if self.failure:
            dismiss(self._owner.window())
        self.pending, self.failure = False, ""
        return True

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self.flush()
        return False
