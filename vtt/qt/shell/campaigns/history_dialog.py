"""A campaign's dated states, and the offer of the last good one when its file cannot be opened."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QDialog, QWidget

from vtt.campaign.campaign import Campaign
from vtt.campaign.files import copying
from vtt.campaign.files.catalogue import Listing
from vtt.campaign.recent import dated
from vtt.engine.errors import UserError
from vtt.platform.i18n import N_, _, language
from vtt.qt.shell.campaigns.entries import Entry, EntryList
from vtt.qt.widgets.basics import button, label, row
from vtt.qt.widgets.dialogs import Dialog, inform
from vtt.qt.widgets.notice import explain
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
        self._backups = taking.of(listing.path, whole=listing.readable)
        self.states = EntryList(_("Earlier states"))
        self.states.show_entries([_entry(backup) for backup in self._backups])
        if not self._backups:
            none = _("“{campaign}” has no backup yet. One is made whenever it is opened or closed.")
            self.ask(label(none.format(campaign=listing.name), wrap=True), verb=_("Close"))
            return
        advice = _("Restoring makes a new campaign and opens it. “{campaign}” stays as it is.")
        self.states.itemDoubleClicked.connect(self._try)
        self.resize(760, 520)
        self.ask(
            label(advice.format(campaign=listing.name), "muted", wrap=True),
            (self.states, 1),
            verb=_("Restore as a copy"),
            confirm=lambda: _restore(self, self._backups[self.states.currentRow()], listing, opened),
        )
        self.states.setFocus()


def _entry(backup: Backup) -> Entry:
    title = QLocale(language()).toString(
        QDateTime.fromSecsSinceEpoch(int(backup.taken)), "dddd d MMMM yyyy, HH:mm"
    )
    title, reason = title[:1].upper() + title[1:], _(_REASONS.get(backup.reason, _REASONS["opening"]))
    try:
        with Campaign(backup.path, writable=False) as campaign:
            summary = campaign.game.summary(campaign.state)
            # Only what the players may read, since the master's window is a player's in solo play.
            told = (campaign.lines(moment, public=True) for moment in campaign.history(limit=5))
            last = next((lines[-1].text for lines in told if lines), "")
    except UserError:
        return Entry(title, reason, _("This backup cannot be read."), sound=False)
    return Entry(title, reason, summary if last in summary else f"{summary} · {last}")


def _restore(dialog: QDialog, backup: Backup, listing: Listing, opened: Opener) -> bool:
    try:
        path = copying.restore(backup.path, listing.name if listing.readable else "")
    except UserError as error:
        explain(dialog, str(error), lasting=True)
        return False
    dialog.accepted.connect(lambda: opened(path))
    return True


def offer_last_good(parent: QWidget, listing: Listing, opened: Opener) -> None:
    """`listing.summary` says why the campaign cannot be opened."""
    title = _("The campaign cannot be opened")
    if not (found := copying.last_good_backup(listing.path)):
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
