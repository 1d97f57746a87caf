"""Every creature that a solo player has met, with the backs of those that they have beaten."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from vtt.campaign.access import Access
from vtt.display import Front
from vtt.features.solo.options import Sighting
from vtt.platform.i18n import _, localise
from vtt.qt.art.cards import face_pixmap
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.widgets.basics import column, heading, label, row
from vtt.qt.widgets.card_panel import CardPanel

_CARD = QSize(140, 196)


def _record(sighting: Sighting[Any]) -> str:
    if not sighting.met:
        return _("Ally")
    return _("Met {met} · beaten {beaten}").format(met=sighting.met, beaten=sighting.beaten)


class BestiaryPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._sightings: Sequence[Sighting[Any]] = ()
        self.tally = label("", "muted")
        grid = self.grid = QListWidget()
        grid.setAccessibleName(_("Bestiary"))
        grid.setViewMode(QListView.ViewMode.IconMode)
        grid.setMovement(QListView.Movement.Static)
        grid.setResizeMode(QListView.ResizeMode.Adjust)
        grid.setIconSize(_CARD)
        grid.setGridSize(_CARD + QSize(40, text_size() * 2 + 8))
        empty = _("Creatures enter the bestiary as you meet them. Beat one to read its back.")
        self.back = CardPanel(context.pictures, 380, empty)
        title = row(heading(_("Bestiary"), 1.3), self.tally, None, spacing=14)
        self.setLayout(row((column(title, (grid, 1)), 1), column(self.back, None), spacing=12))
        self.setFocusProxy(grid)
        grid.currentRowChanged.connect(self._show_back)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.back.fit_width(min(self.width() // 3, (self.height() - 12) * 5 // 7))

    def refresh(self) -> None:
        place, sightings = self.grid.currentRow(), self.context.state.solo.bestiary
        self.grid.clear()
        self._sightings = sightings
        for sighting in sightings:
            front = Front(localise(sighting.card.name), sighting.card.picture)
            picture = face_pixmap(front, self.context.pictures, _CARD * self.devicePixelRatioF())
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)
            item = QListWidgetItem(icon, _record(sighting), self.grid)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{front.name}. {item.text()}")
        self.grid.setCurrentRow(min(max(0, place), len(sightings) - 1))
        self._show_back(self.grid.currentRow())
        foes = [sighting for sighting in sightings if sighting.met]
        cards = self.context.library.cards(self.context.game.id)
        unmet = sum(c.kind == "creature" and not any(s.is_of(c) for s in sightings) for c in cards)
        self.tally.setText(
            _("Met: {met} · beaten: {beaten} · still out there: {unmet}").format(
                met=len(foes), beaten=sum(sighting.beaten > 0 for sighting in foes), unmet=unmet
            )
        )

    def _show_back(self, place: int) -> None:
        chosen = self._sightings[place : place + 1] if place >= 0 else ()
        sides = self.context.ask(Access.sides_of, chosen[0].card) if chosen else None
        self.back.show_face(sides.back if sides else None)
