"""The bin: bringing a campaign back, or deleting it for good."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.campaign.files import bin
from vtt.campaign.recent import dated
from vtt.platform.i18n import _
from vtt.qt.shell.campaigns.entries import Entry, EntryList
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.waiting import see_through


class BinDialog(Dialog):
    def __init__(self, parent: QWidget, restored: Callable[[Path], object]) -> None:
        super().__init__(parent, _("Bin"))
        self._restored = restored
        self.campaigns = EntryList(_("Deleted campaigns"))
        self._refresh()
        if not self.campaigns.current:
            self.ask(label(_("The bin is empty.")), verb=_("Close"))
            return
        advice = _("Deleted campaigns stay here, with their backups, until you delete them for good.")
        self.campaigns.doubleClicked.connect(self._try)
        destroy = button(_("Delete for good…"), self._ask_destroy)
        destroy.setAutoDefault(True)
        self.resize(720, 440)
        self.ask(
            label(advice, "muted", wrap=True),
            (self.campaigns, 1),
            row(destroy, None),
            verb=_("Restore"),
            confirm=self._restore,
        )
        self.campaigns.setFocus()

    def _refresh(self) -> None:
        self.campaigns.show_entries(map(_entry, bin.contents()))

    def _restore(self) -> bool:
        """The dialog stays until it is back, which from backups or to another drive takes a copy."""

        def restored(path: Path) -> None:
            self.accept()
            self._restored(path)

        work = partial(bin.bring_back, self.campaigns.current.subject)
        see_through(self, work, restored, title=_("Restoring the campaign"))
        return False

    def _ask_destroy(self) -> None:
        binned = self.campaigns.current.subject
        question = Dialog(self, _("Delete for good"))

        destroy = partial(attempt, question, partial(bin.destroy, binned))

        warning = _("“{campaign}” and all its backups will be deleted. This cannot be undone.")
        question.accepted.connect(self._after_destroying)
        question.warn(
            warning.format(campaign=binned.listing.name), verb=_("Delete for good"), confirm=destroy
        )

    def _after_destroying(self) -> None:
        self._refresh()
        if not self.campaigns.current:
            self.reject()


def _entry(binned: bin.Binned) -> Entry:
    note = _("file missing; backup of {date}") if binned.vanished else _("deleted on {date}")
    listing, note = binned.listing, note.format(date=dated(binned.since))
    return Entry(binned.folder, binned, listing.name, note, listing.summary, listing.readable)
