"""One player's way to the campaign: their view, the taps that it offers, and a word to the master."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from vtt.campaign import evening
from vtt.campaign.access import Access, Refused
from vtt.campaign.campaign import Campaign
from vtt.campaign.seats.common import Outlook
from vtt.campaign.seats.keepsakes import keepsakes
from vtt.campaign.seats.mail import Mail
from vtt.campaign.viewing import Denied
from vtt.display import Front, Handout, PublicView, Scenery, Seat
from vtt.engine.commands import Command
from vtt.engine.errors import Refusal, UserError
from vtt.engine.play import explain, require
from vtt.features.scenario.faces import front_of
from vtt.features.seats.offering import Offering
from vtt.features.seats.view import Entry, Group, Letter, Moment, Page, SeatView, Sheet
from vtt.features.table.viewpoint import Actor, Objection, Viewer
from vtt.packs.library import Library
from vtt.platform.i18n import _, speaking


def _pictures(value: object) -> Iterator[str]:
    if isinstance(value, Front | Handout | Scenery):
        yield value.picture
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from _pictures(part)


def _to_read(page: Page) -> Page:
    """With nothing to press."""
    gear = (replace(one, entries=tuple(replace(line, taps=()) for line in one.entries)) for one in page.gear)
    return Page(sheet=replace(page.sheet, growth=()), gear=tuple(gear))


class HeldBack(Refused):
    """By a secret. The player is told only to wait, so the master must hear of it."""

    def __init__(self, secret: Refusal) -> None:
        super().__init__(Objection(explain(Refusal(Denied.WAIT)), Command(), False))
        self._secret = secret

    def for_master(self, who: str) -> Objection:
        text = _("{who} tried to act from their phone, and was asked to wait. {reason}")
        return Objection(text.format(who=who, reason=explain(self._secret)), Command(), False)


class SeatAccess(Access):
    def __init__(
        self, campaign: Campaign, library: Library, viewer: Viewer, outlook: Outlook, mail: Mail
    ) -> None:
        super().__init__(campaign, library, viewer)
        self._outlook, self._mail = outlook, mail
        self._made = Counter[str]()
        self._last: tuple[object, SeatView] | None = None

    @property
    def state(self) -> Any:
        return self._outlook.common().known

    @property
    def _hero(self) -> Actor | None:
        return next((hero for hero in self.state.heroes if hero.id == self.viewer.hero), None)

    @property
    def _plays(self) -> bool:
        """One who is away from the table has no place in its public view."""
        present = any(seat.key == self.viewer.hero for seat in self._outlook.common().table().seats)
        return present and not (self.seating.read_only or self._outlook.curtain)

    # Seeing

    def seat_view(self) -> SeatView:
        """To be sent: whatever it shows counts as seen by this player."""
        thread = self._mail.thread(self.viewer.hero)
        since = (self._outlook.common(), self._campaign.revision, self.seating.read_only, thread[-1:])
        if self._last is None or self._last[0] != since:
            with speaking(self.viewer.language):
                self._last = since, self._view(tuple(Letter(one.text, one.from_master) for one in thread))
        return self._last[1]

    def _view(self, messages: tuple[Letter, ...]) -> SeatView:
        common, hero, key = self._outlook.common(), self._hero, self.viewer.hero
        table = PublicView() if self._outlook.curtain else common.table()
        # If it cannot be written, the master's next action says why.
        with suppress(UserError):
            self._mail.note_glimpsed(key, evening.props_on_show(self._campaign, table))
        seen = common.seen | self._mail.glimpsed(key)
        clues, handouts = keepsakes(common.state, self._campaign.state, key, seen)
        plays = self._plays
        page = self._page(hero, Offering(self._why_not if plays else lambda _command: "", self._made))
        page = page if plays else _to_read(page)
        away = Seat(key, front_of(hero.card), (), None) if hero else None
        seat = next((one for one in common.table().seats if one.key == key), away)
        now = replace(page.now, title=page.now.title or self._title(page.now, table))
        if self.seating.read_only and not self._outlook.curtain:
            now = replace(now, text=_("For now, the master plays for you."))
        return SeatView(
            hero=seat,
            table=table,
            now=now,
            sheet=page.sheet,
            gear=page.gear,
            clues=clues,
            handouts=handouts,
            messages=messages,
            pictures=tuple(sorted(set(_pictures((seat, table, page.now.targets, clues, handouts))) - {""})),
        )

    def _title(self, now: Moment, table: PublicView) -> str:
        if self._outlook.curtain:
            return _("The curtain is down")
        return _("Your turn") if now.yours else table.turn or table.announcement or table.heading

    def _page(self, hero: Actor | None, offering: Offering) -> Page:
        if hero is None:
            return Page()
        if self.views.seat_page:
            return self.views.seat_page(self, hero.id, offering)
        back = self.views.back(hero)
        groups = (
            Group(
                block.title,
                (*(Entry(one.label, one.value) for one in block.stats), Entry("", note=block.text)),
            )
            for block in back.blocks
        )
        return Page(
            now=Moment(buttons=tuple(offering.of(one) for one in self.views.seat(self, hero.id) if one)),
            sheet=Sheet(description=back.description, groups=tuple(groups)),
        )

    def _why_not(self, command: Command) -> str:
        objection = self.objection(command)
        return objection.reason if objection else ""

    # Sending

    @contextmanager
    def _answering(self) -> Iterator[None]:
        with speaking(self.viewer.language):
            try:
                yield
            except Refusal as refusal:
                raise Refused(Objection(explain(refusal), Command(), False)) from None

    def tap(self, tap_id: str) -> list[Any]:
        """Raises `Refused`, or `UserError` if it is not saved.

        It is told what the rules say to all that it knows, and never which secret stands in its way.
        """
        with self._answering():
            require(self._plays, Denied.NOT_YOURS)
            self._page(self._hero, offering := Offering(lambda _command: "", self._made))
            require(tap_id in offering.offered, Denied.STALE)
            offered = offering.offered[tap_id]
            if objection := self.objection(offered.command):
                raise Refused(replace(objection, command=Command()))
            try:
                events = self._campaign.submit(offered.command, by_seat=self.viewer.hero)
            except Refusal as secret:
                raise HeldBack(secret) from None
        self._made[offered.meaning] += 1
        return events

    def write(self, text: str) -> None:
        """To the master. Raises as `tap` does."""
        with self._answering():
            self._mail.send(self.viewer.hero, text, from_master=False)
