"""The campaigns on the home screen. A click opens one, and each has a menu of what else can be done."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from vtt.campaign.files.catalogue import Listing
from vtt.campaign.recent import dated
from vtt.platform.i18n import N_, _
from vtt.qt.models.rows import Index
from vtt.qt.shell.campaigns.entries import Entry, EntryList
from vtt.qt.widgets.basics import holder, menu_button, pop_up, row
from vtt.qt.widgets.keyed_list import Item
from vtt.qt.widgets.keys import key_name, presses

# Each but the first is a method of `CampaignFiles`, with its words, its key, and whether it reads the file.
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
        self.setAccessibleDescription(_("Enter opens a campaign; Space shows what else can be done."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: self._ask("open"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(
            lambda where: self._pop_up(self.viewport().mapToGlobal(where))
        )

    def show_listings(self, listings: Sequence[Listing], chosen: Path | None) -> None:
        self.show_entries(
            Entry(one.path, one, one.name, dated(one.changed), _summary(one), one.readable)
            for one in listings
        )
        if chosen and (index := self.items.index_of(str(chosen))).isValid():
            self.setCurrentIndex(index)
        for place, listing in enumerate(listings):
            manage = self._button(self.items.index(place, 0))
            manage.setAccessibleName(_("Manage {campaign}").format(campaign=listing.name))
        self.setMaximumHeight(len(listings) * self.row_height + 4)

    def item(self, entry: Entry) -> Item:
        return replace(super().item(entry), hint=f"{entry.title}\n{entry.subject.summary}\n{entry.path}")

    def _button(self, index: QModelIndex) -> QPushButton:
        """It moves with its row."""
        if cell := self.indexWidget(index):
            return next(iter(cell.findChildren(QPushButton)))
        manage = menu_button(_("Manage"), partial(self._fill, QPersistentModelIndex(index)), flat=True)
        manage.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setIndexWidget(index, holder(row(None, manage, margin=4)))
        self.margin = self.margin or manage.sizeHint().width() + 4
        return manage

    def _pop_up(self, where: QPoint) -> None:
        if self.current:
            pop_up(self, where, partial(self._fill, self.currentIndex()))

    def _fill(self, index: Index, menu: QMenu) -> None:
        self.setCurrentIndex(index)
        for chore, words, key, needs_reading in _CHORES:
            if chore == "throw_away":
                menu.addSeparator()
            action = menu.addAction(f"{_(words)}\t{key_name(key)}", partial(self._ask, chore))
            action.setEnabled(self.current.sound or not needs_reading)

    def _ask(self, chore: str) -> None:
        # The second half of a double click arrives when the first has opened something.
        if self.isVisible() and not QApplication.activeModalWidget():
            self.asked.emit(chore, self.current.subject)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chore = next((chore for chore, _words, key, _needs in _CHORES if presses(event, key)), "")
        if self.current and event.key() in _MENU_KEYS:
            manage = self._button(self.currentIndex())
            self._pop_up(manage.mapToGlobal(manage.rect().bottomLeft()))
        elif not (self.current and chore):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._ask(chore)


def _summary(listing: Listing) -> str:
    """The folders would leave no room for the reason."""
    return listing.summary.replace(str(listing.path), listing.path.name)
