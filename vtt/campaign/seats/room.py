"""The seats of one campaign."""

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Notebook
from vtt.campaign.seats.common import Outlook
from vtt.campaign.seats.mail import Mail
from vtt.campaign.seats.seat import SeatAccess
from vtt.display import Front
from vtt.features.table.viewpoint import Viewer
from vtt.packs.library import Library
from vtt.platform.i18n import speaking


class Room:
    def __init__(self, campaign: Campaign, library: Library) -> None:
        self._campaign, self._library, self._outlook = campaign, library, Outlook(campaign)
        self._seats: dict[Viewer, SeatAccess] = {}
        # A notebook of its own, since the journal's undo takes back whatever is written in the campaign's.
        self.mail = Mail(Notebook(campaign.tables, lambda: campaign.head))
        self.set_curtain = self._outlook.set_curtain

    def heroes(self, language: str) -> tuple[tuple[str, Front], ...]:
        """Those that a player may ask for."""
        with speaking(language):
            seats = self._outlook.common().table().seats
        return tuple((seat.key, seat.front) for seat in seats if not (seat.ally or seat.dead))

    def seat(self, hero: str, language: str) -> SeatAccess:
        if (viewer := Viewer("seat", language, hero)) not in self._seats:
            self._seats[viewer] = SeatAccess(self._campaign, self._library, viewer, self._outlook, self.mail)
        return self._seats[viewer]
