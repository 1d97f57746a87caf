"""What can be done to a campaign as a whole, from the home screen or the Campaign menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QMainWindow

from vtt.campaign.campaign import Campaign
from vtt.campaign.files import bin, catalogue, copying
from vtt.campaign.files.catalogue import Listing
from vtt.engine.errors import UserError
from vtt.platform import resources
from vtt.platform.i18n import _
from vtt.qt.shell.campaigns.bin_dialog import BinDialog
from vtt.qt.shell.campaigns.history_dialog import HistoryDialog, Opener, offer_last_good
from vtt.qt.shell.home import HomeScreen
from vtt.qt.widgets.choosers import ask_for_file, ask_where_to_save, documents
from vtt.qt.widgets.dialogs import Dialog, inform
from vtt.qt.widgets.fields import TextField
from vtt.qt.widgets.jobs import Report
from vtt.qt.widgets.notice import explain, tell
from vtt.qt.widgets.waiting import see_through, wait_for
from vtt.storage.locks import InUse

T = TypeVar("T")


class CampaignFiles:
    def __init__(self, window: QMainWindow, opened: Opener) -> None:
        self._window, self._opened = window, opened

    def _changed(self, chosen: Path | None) -> None:
        if isinstance(home := self._window.centralWidget(), HomeScreen):
            home.show_campaigns(catalogue.list_campaigns(), chosen and chosen.resolve())

    def browse_files(self) -> None:
        ask_for_file(self._window, _("Open a file…"), _pattern(), self._opened, resources.campaigns_dir())

    def explain_refusal(self, path: Path, error: UserError) -> None:
        if isinstance(error, InUse):
            inform(self._window, _("The campaign cannot be opened"), str(error))
        else:
            listing = Listing(path, path.stem, str(error), 0, readable=False)
            offer_last_good(self._window, listing, self._opened)

    def browse_history(self, listing: Listing) -> None:
        HistoryDialog(self._window, listing, self._opened)

    def rename(self, listing: Listing) -> None:
        dialog, name = Dialog(self._window, _("Rename the campaign")), TextField(_("Name of the campaign"))
        name.set_value(listing.name)

        def renamed(_nothing: None) -> None:
            dialog.accept()
            self._changed(listing.path)

        def confirm() -> bool:
            see_through(
                dialog, partial(_rename, listing.path, name.value()), renamed, failed=partial(explain, name)
            )
            return False

        dialog.setMinimumHeight(190)
        dialog.ask(name, None, verb=_("Rename"), confirm=confirm)
        name.setFocus()
        name.selectAll()

    def _copy(self, work: Callable[[Report], T], then: Callable[[T], object], failure: str) -> None:
        wait_for(self._window, _("Copying the campaign"), work, then, failure=failure)

    def duplicate(self, listing: Listing) -> None:
        added = partial(self._added, _("“{campaign}” is a copy with a life of its own."))
        self._copy(partial(copying.duplicate, listing.path), added, _("The campaign was not duplicated"))

    def export(self, listing: Listing) -> None:
        suggested = documents() / (catalogue.file_stem(listing.name) + catalogue.SUFFIX)
        ask_where_to_save(
            self._window, _("Export as one file…"), _pattern(), partial(self._export, listing), suggested
        )

    def _export(self, listing: Listing, target: Path) -> None:
        told = _("{file} holds the whole campaign, with its pictures and its secrets.").format(file=target)
        work = partial(copying.export_campaign, listing.path, target)
        self._copy(work, lambda _nothing: tell(self._window, told), _("The campaign was not exported"))

    def import_file(self) -> None:
        ask_for_file(self._window, _("Import a campaign…"), _pattern(), self._import, documents())

    def _import(self, path: Path) -> None:
        added = partial(self._added, _("“{campaign}” was checked, and is now among your campaigns."))
        self._copy(partial(copying.import_campaign, path), added, _("The campaign was not imported"))

    def throw_away(self, listing: Listing) -> None:
        def gone(_nothing: None) -> None:
            self._changed(None)
            told = _("“{campaign}” is in the bin, from which you can restore it.")
            tell(self._window, told.format(campaign=listing.name))

        # From another drive, it is copied.
        failed = partial(inform, self._window, _("The campaign was not deleted"))
        see_through(self._window, partial(bin.throw_away, listing.path), gone, failed=failed)

    def open_bin(self) -> None:
        BinDialog(self._window, partial(self._added, _("“{campaign}” is back among your campaigns.")))

    def _added(self, message: str, path: Path) -> None:
        self._changed(path)
        tell(self._window, message.format(campaign=catalogue.listing_of(path).name))


def _rename(path: Path, name: str) -> None:
    with Campaign(path) as campaign:
        campaign.rename(name)


def _pattern() -> str:
    return f"{_('Gettone campaigns')} (*{catalogue.SUFFIX})"
