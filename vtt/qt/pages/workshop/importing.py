"""What the dialogs that bring cards into a pack have in common."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from vtt.packs.library import Library
from vtt.packs.pack_writing import Change
from vtt.packs.packs import Pack
from vtt.packs.reimporting import Import
from vtt.packs.spreadsheets.grid import Progress
from vtt.packs.user_packs import own_pack
from vtt.platform.i18n import _, localise
from vtt.qt.pages.workshop.saving import save_and_close
from vtt.qt.widgets.basics import label, set_tone, yielding
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import FlagField, TextField
from vtt.qt.widgets.jobs import Job

T = TypeVar("T")


class Destination(NamedTuple):
    library: Library
    system: str
    # Until the user types another.
    pack_name: str
    done: Callable[[Change], None]


def pack_field(library: Library, system: str, name: str) -> TextField:
    field = TextField(_("Pack"), (localise(pack.name) for pack in library.own_packs(system)))
    field.set_value(name)
    return field


class Importing(Dialog):
    """The file is read off the interface thread, and saved only when the user agrees."""

    holds_writing = False

    def __init__(self, parent: QWidget, title: str, to: Destination) -> None:
        super().__init__(parent, title)
        self._library, self._system, self._done = to.library, to.system, to.done
        self.pack = pack_field(to.library, to.system, to.pack_name)
        self.status, self.progress = yielding(label(wrap=True)), QProgressBar(textVisible=False)
        self.replacing = FlagField(_("Replace my edits with the file’s version"))
        self.replacing.hide()
        self.job = Job(self, self._refuse)
        self.job.ended.connect(self.progress.hide)
        self.finished.connect(self.job.cancel)

    def _pack(self) -> Pack:
        return own_pack(self._library, self.pack.text(), self._system)

    def _say(self, text: str, tone: str = "") -> None:
        self.status.setText(text)
        set_tone(self.status, tone)

    def _refuse(self, reason: str) -> None:
        self._say(reason, "bad")
        self.ok.setEnabled(False)

    def _read(self, work: Callable[[Progress], T], then: Callable[[T], object], saying: str = "") -> None:
        self.ok.setEnabled(False)
        self._say(saying or _("Reading…"), "muted")
        self._show_progress(0, 0)
        self.progress.show()
        self.job.watch(work, then, self._show_progress)

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _edits_in(self, outcome: Import) -> list[str]:
        """A line for each card that the user has edited, which they may then choose to replace."""
        self.replacing.setVisible(bool(outcome.edited))
        return outcome.statements(replacing=self.replacing.value())

    def _keep(self, outcome: Import) -> bool:
        save = partial(outcome.save, replacing=self.replacing.value())
        return save_and_close(self, save, self._done, self.ok)
