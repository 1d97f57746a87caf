"""A campaign's dated states, and the offer of the last good one when its file cannot be opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QDialog, QWidget

from vtt.campaign.files import copying
from vtt.campaign.files.backups import back_up, caption_of
from vtt.campaign.files.catalogue import Listing
from vtt.campaign.recent import dated
from vtt.platform.i18n import N_, _, capital, language, localise
from vtt.qt.shell.campaigns.entries import Entry, EntryList
from vtt.qt.shell.campaigns.second_folder import SecondFolder
from vtt.qt.widgets.basics import button, label, row
from vtt.qt.widgets.dialogs import Dialog, inform
from vtt.qt.widgets.waiting import wait_for
from vtt.storage.backups import taking
from vtt.storage.backups.taking import Backup

_REASONS = {
    "opening": N_("on opening"),
    "session": N_("as a new session began"),
    "closing": N_("on closing"),
    "migration": N_("before an update of the file’s format"),
}

Opener = Callable[[Path], object]


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, listing: Listing, opened: Opener) -> None:
        super().__init__(parent, _("Earlier states"))
        self.second = SecondFolder(partial(_fill_second_folder, parent, listing))
        self.states = EntryList(_("Earlier states"))
        self.states.show_entries(map(_entry, taking.of(listing.path, whole=listing.readable)))
        if not self.states.current:
            none = _("“{campaign}” has no backup yet. One is made whenever it is opened or closed.")
            self.ask(label(none.format(campaign=listing.name), wrap=True), self.second, verb=_("Close"))
            return
        advice = _("Restoring makes a new campaign and opens it. “{campaign}” stays as it is.")
        self.states.doubleClicked.connect(self._try)
        self.resize(760, 520)
        self.ask(
            label(advice.format(campaign=listing.name), "muted", wrap=True),
            (self.states, 1),
            self.second,
            verb=_("Restore as a copy"),
            confirm=lambda: _restore(self, self.states.current.subject, listing, opened),
        )
        self.states.setFocus()


def _entry(backup: Backup) -> Entry:
    title = QLocale(language()).toString(
        QDateTime.fromSecsSinceEpoch(int(backup.taken)), "dddd d MMMM yyyy, HH:mm"
    )
    title, reason = capital(title), _(_REASONS.get(backup.reason, _REASONS["opening"]))
    if not (caption := caption_of(backup.path)):
        return Entry(backup.path, backup, title, reason, _("This backup cannot be read."), sound=False)
    summary, last = localise(caption.summary), localise(caption.last)
    return Entry(backup.path, backup, title, reason, summary if last in summary else f"{summary} · {last}")


def _fill_second_folder(parent: QWidget, listing: Listing) -> None:
    if listing.readable:
        wait_for(
            parent,
            _("Making a backup"),
            lambda _report: back_up(listing.path, "opening"),
            lambda _made: None,
            failure=_("Second folder for backups"),
        )


def _restore(dialog: QDialog, backup: Backup, listing: Listing, opened: Opener) -> bool:
    """The dialog stays until the copy is made, so that another backup can be tried."""

    def play_in(path: Path) -> None:
        dialog.accept()
        opened(path)

    work = partial(copying.restore, backup.path, listing.name if listing.readable else "")
    wait_for(dialog, _("Restoring the campaign"), work, play_in, failure=_("The campaign was not restored"))
    return False


def offer_last_good(parent: QWidget, listing: Listing, opened: Opener) -> None:
    """`listing.summary` says why the campaign cannot be opened."""
    wait_for(
        parent,
        _("Looking for the last good backup"),
        lambda _report: copying.last_good_backup(listing.path),
        partial(_offer, parent, listing, opened),
        failure=_("The campaign cannot be opened"),
    )


def _offer(parent: QWidget, listing: Listing, opened: Opener, found: tuple[Backup, Listing] | None) -> None:
    title = _("The campaign cannot be opened")
    if not found:
        inform(parent, title, f"{listing.summary}\n\n{_('Gettone has no backup of this file.')}")
        return
    backup, state = found
    dialog = Dialog(parent, title)
    dialog.setMinimumWidth(640)
    reason = label(listing.summary, "bad", wrap=True)
    reason.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    offer = _("The last good backup is of {date}. It can be restored as a copy, leaving this file as it is.")

    def browse() -> None:
        dialog.reject()
        HistoryDialog(parent, listing, opened)

    others = button(_("Earlier states…"), browse)
    others.setAutoDefault(True)
    dialog.ask(
        reason,
        label(offer.format(date=dated(backup.taken)), wrap=True),
        label(f"{state.name} · {state.summary}", "muted", wrap=True),
        row(others, None),
        verb=_("Restore as a copy"),
        confirm=lambda: _restore(dialog, backup, listing, opened),
    )
    dialog.ok.setFocus()
