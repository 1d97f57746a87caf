"""The first screen: continue, start a campaign, try the sample fight, or run a ready one-shot."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Signal, SignalInstance
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from vtt.campaign.files.catalogue import Listing
from vtt.features.table.figures import plain_front
from vtt.games import FIRST_GAME, GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.art.awaited import Awaited
from vtt.qt.art.cache import Pictures, pixels, smooth_painter, stamp
from vtt.qt.art.cards import ASPECT, face_pixmap
from vtt.qt.art.lettering import body_font
from vtt.qt.art.shapes import moved
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.surfaces import paint_halo, paint_scenery
from vtt.qt.shell.campaigns.campaign_list import CampaignList
from vtt.qt.widgets.basics import button, column, heading, holder, label, literal, row, set_tone
from vtt.qt.widgets.jobs import Decoding
from vtt.qt.widgets.shortening import shortened

_MENU_WIDTH, _LARGE = 540, 1.25


class HomeScreen(QWidget):
    open_requested = Signal(object)
    sample_requested = Signal(str)
    one_shot_requested = Signal(str)
    new_requested = Signal()
    browse_requested = Signal()
    workshop_requested = Signal()
    import_requested = Signal()
    bin_requested = Signal()
    # With the name of a method of `CampaignFiles`, and the listing.
    chore_requested = Signal(str, object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._pictures = Pictures(library.pictures.read, Decoding(self).in_turn)
        creatures = [card for card in library.cards(FIRST_GAME) if card.kind == "creature"]
        self._showpieces = [plain_front(card) for card in creatures[:3]]
        self._awaited = [Awaited(self._pictures, self.update) for _front in self._showpieces]
        self._listings: Sequence[Listing] = ()

        tagline = label(_("A table for cards, chips and things best left unseen."), wrap=True)
        tagline.setFont(body_font(text_size() * 1.3, italic=True))
        self.resume = _large(button("", lambda: self.open_requested.emit(self._latest().path), "primary"))
        self.new = _large(button(_("New campaign"), self.new_requested.emit))
        self.workshop = _large(button(_("Card workshop"), self.workshop_requested.emit))
        self.samples = _for_each_game(_("Sample fight"), self.sample_requested)
        self.one_shots = _for_each_game(_("Ready one-shot"), self.one_shot_requested)
        for control in self.one_shots.values():
            control.setToolTip(_("A whole evening for a master, with its heroes: about three hours."))
        self._list_title = heading(_("Your campaigns"))
        self.campaigns = CampaignList()
        self.campaigns.asked.connect(self._pass_on)

        others = (
            button(_("Open a file…"), self.browse_requested.emit, flat=True),
            button(_("Import…"), self.import_requested.emit, flat=True),
            button(_("Bin"), self.bin_requested.emit, flat=True),
        )
        for control in others:
            control.setAutoDefault(True)
        starts = (
            self.resume,
            row(self.new, self.workshop),
            row(*self.samples.values()),
            row(*self.one_shots.values()),
            row(self._list_title, None, *others, spacing=0),
        )
        menu = holder(
            column(None, heading("Gettone", 5.2), tagline, *starts, (self.campaigns, 12), None, spacing=10)
        )
        menu.setFixedWidth(_MENU_WIDTH)
        self.setLayout(row(menu, None, margin=(80, 10, 20, 10)))

    def _latest(self) -> Listing:
        return next(listing for listing in self._listings if listing.readable)

    def show_campaigns(self, listings: Sequence[Listing], chosen: Path | None = None) -> None:
        refreshing = bool(self._listings and listings)
        self._listings = listings
        can_resume = any(listing.readable for listing in listings)
        self.resume.setVisible(can_resume)
        if can_resume:
            text, room = _("Continue: {campaign}").format(campaign=self._latest().name), _MENU_WIDTH - 40
            is_long = QFontMetrics(heading_font(_LARGE)).horizontalAdvance(text) > room
            self.resume.setFont(heading_font(1 if is_long else _LARGE))
            self.resume.setText(literal(shortened(text, self.resume.fontMetrics(), room)))
        self.campaigns.show_listings(listings, chosen)
        self.campaigns.setVisible(bool(listings))
        self._list_title.setVisible(bool(listings))
        first = self.resume if can_resume else self.samples[FIRST_GAME]
        set_tone(self.samples[FIRST_GAME], "" if can_resume else "primary")
        (self.campaigns if refreshing else first).setFocus()

    def _pass_on(self, chore: str, listing: Listing) -> None:
        if chore == "open":
            self.open_requested.emit(listing.path)
        else:
            self.chore_requested.emit(chore, listing)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            paint_scenery(painter, QRectF(self.rect()))
            waiting = zip(self._awaited, self._showpieces, strict=True)
            if [front for awaited, front in waiting if awaited.latest(front.picture) != front.picture]:
                return
            free = self.width() - _MENU_WIDTH - 100
            height = min(self.height() * 0.56, free * 0.5)
            card = QRectF(-height * ASPECT / 2, -height * 1.9, height * ASPECT, height)
            size = pixels(painter, card.size() * 1.5)
            pivot = QPointF(self.width() - free / 2, self.height() * 0.54 + height * 1.4)
            for front, angle in reversed(list(zip(self._showpieces, (0, -17, 17), strict=False))):
                with moved(painter, pivot, turn=angle):
                    paint_halo(painter, card.translated(0, 8), "black", 14, 0.6)
                    stamp(painter, card, face_pixmap(front, self._pictures, size))


def _for_each_game(text: str, requested: SignalInstance) -> dict[str, QPushButton]:
    return {
        game.id: _large(button(f"{text}\n{game.name}", partial(requested.emit, game.id)), 1)
        for game in GAMES.values()
    }


def _large(control: QPushButton, scale: float = _LARGE) -> QPushButton:
    control.setFont(heading_font(scale))
    control.setMinimumHeight(text_size() * 3)
    control.setAutoDefault(True)
    return control
