"""Whether phones were left open this evening. It loads nothing of them, since every campaign asks."""

import time
from contextlib import suppress

from PySide6.QtWidgets import QPushButton

from vtt.platform import resources
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import set_tone

_EVENING_SECONDS = 12 * 3600


class Comeback:
    def __init__(self, begun: float) -> None:
        self._file = resources.seats_file(begun).with_suffix(".open")

    @property
    def due(self) -> bool:
        try:
            return time.time() - self._file.stat().st_mtime < _EVENING_SECONDS
        except OSError:
            return False

    def expect(self, players: bool) -> None:
        """Written beforehand, since a crash gives no warning. Without it, *Phones* still seats them again."""
        with suppress(OSError):
            if players:
                self._file.touch()
            else:
                self._file.unlink(missing_ok=True)

    def offer_on(self, button: QPushButton) -> None:
        if self.due:
            button.setText(_("Reopen phones"))
            button.setToolTip(_("Every phone returns to its seat by itself."))
            set_tone(button, "primary")
