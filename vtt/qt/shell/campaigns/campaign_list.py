"""The campaigns on the home screen. A click opens one, and each has a menu of what else can be done."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from vtt.campaign.files.catalogue import Listing
from vtt.campaign.recent import dated
from vtt.platform.i18n import N_, _
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.shell.campaigns.entries import Entry, EntryList
from vtt.qt.widgets.basics import holder, menu_button, pop_up, row
from vtt.qt.widgets.keys import key_name, presses

# Each but the first is a method of `Keeper`, with its words, its key, and whether it reads the file.
_CHORES = (
    ("open", N_("Open"), "Return", False),
    ("rename", N_("Rename…"), "F2", True),
    ("duplicate", N_("Duplicate"), "Ctrl+D", True),
    ("export", N_("Export as one file…"), "Ctrl+E", True),
    ("browse_history", N_("Earlier states…"), "Ctrl+H", False),
    ("throw_away", N_("Move to the bin"), "Del", False),
)
_MENU_KEYS = (Qt.Key.Key_Right, Qt.Key.Key_Space)


class CampaignList(EntryList):
    # With the name of a chore and the listing.
    asked = Signal(str, object)

    def __init__(self) -> None:
        super().__init__(_("Your campaigns"))
        self.listings: Sequence[Listing] = ()
        self._buttons: list[QPushButton] = []
        self.setAccessibleDescription(_("Enter opens a campaign; Space shows what else can be done."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(lambda item: self._ask("open", self.row(item)))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(
            lambda where: self._pop_up(self.viewport().mapToGlobal(where))
        )

    @property
    def current(self) -> Listing | None:
        return self.listings[self.currentRow()] if self.listings else None

    def show_listings(self, listings: Sequence[Listing], current: int) -> None:
        self.listings = listings
        self.show_entries(
            [Entry(one.name, dated(one.changed), _summary(one), one.readable) for one in listings], current
        )
        self._buttons = []
        for place, listing in enumerate(listings):
            manage = menu_button(_("Manage"), partial(self._fill, place), flat=True)
            manage.setAccessibleName(_("Manage {campaign}").format(campaign=listing.name))
            manage.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._buttons.append(manage)
            self.setItemWidget(self.item(place), holder(row(None, manage, margin=4)))
            self.item(place).setToolTip(plain_tooltip(f"{listing.name}\n{listing.summary}\n{listing.path}"))
            self.margin = manage.sizeHint().width() + 4
        self.setMaximumHeight(len(listings) * self.row_height + 4)

    def _pop_up(self, where: QPoint) -> None:
        if self.listings:
            pop_up(self, where, partial(self._fill, self.currentRow()))

    def _fill(self, place: int, menu: QMenu) -> None:
        self.setCurrentRow(place)
        for chore, words, key, needs_reading in _CHORES:
            if chore == "throw_away":
                menu.addSeparator()
            action = menu.addAction(f"{_(words)}\t{key_name(key)}", partial(self._ask, chore, place))
            action.setEnabled(self.listings[place].readable or not needs_reading)

    def _ask(self, chore: str, place: int) -> None:
        # The second half of a double click arrives when the first has opened something.
        if self.isVisible() and not QApplication.activeModalWidget():
            self.asked.emit(chore, self.listings[place])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chore = next((chore for chore, _words, key, _needs in _CHORES if presses(event, key)), "")
        if self.listings and event.key() in _MENU_KEYS:
            manage = self._buttons[self.currentRow()]
            self._pop_up(manage.mapToGlobal(manage.rect().bottomLeft()))
        elif not (self.listings and chore):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._ask(chore, self.currentRow())


def _summary(listing: Listing) -> str:
    """The folders would leave no room for the reason."""
    return listing.summary.replace(str(listing.path), listing.path.name)
