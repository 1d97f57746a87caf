"""The Adventure tab: an open book, with a picture on the left, and the story and its choices on the right."""

from PySide6.QtGui import QShowEvent

from vtt.campaign.views import adventure, case
from vtt.campaign.views.adventure import DealCase, Spread
from vtt.engine.actions import Outcome, later
from vtt.features.adventure.progress import LeaveAdventure
from vtt.platform.i18n import _
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.pages.adventure.board import PlaceBoard
from vtt.qt.pages.adventure.choices import Choices
from vtt.qt.pages.adventure.dealing import deal
from vtt.qt.pages.adventure.illustration import Illustration
from vtt.qt.pages.adventure.leaf import Leaf
from vtt.qt.pages.adventure.track import DoomTrack
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, column, heading, holder, label, row, yielding
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.keyed_list import Item, KeyedList

_THROW_HEIGHT = 132


def _has_room_for_the_throw(spread: Spread) -> bool:
    """A secret and a step that come together need the whole page."""
    return spread.plate.attempt is not None and sum(voice == "turn" for voice, _text in spread.passages) < 2


class AdventurePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.illustration, self.leaf = Illustration(context.pictures), Leaf()
        self.choices = Choices(self._do)
        self.track, self.board = DoomTrack(), PlaceBoard(context.pictures, self.choices.press)
        # The board takes the picture's place, so the check that led back to it is shown above the story.
        self.throw = Illustration(context.pictures)
        self.throw.setFixedHeight(_THROW_HEIGHT)
        self.shelf = KeyedList(_("Adventures"))
        self.trail = KeyedList(_("The way so far"), always_chosen=False)
        for listing in (self.shelf, self.trail):
            listing.setFixedHeight(text_size() * 7)
        self.shelf.moved.connect(self._show_cover)
        self.shelf.activated.connect(lambda: self.choices.press(0))
        self.caption = yielding(heading())
        self.abandon = button(_("Abandon the adventure"), lambda: self._do(LeaveAdventure()), flat=True)
        self.party = yielding(label(tone="muted", wrap=True))
        self.hero = ChoiceField({}, _("Who tries")).narrow(16)
        self.hero.edited.connect(self.refresh)
        self._picker = holder(row(label(_("Who tries")), self.hero))
        captions = row((self.caption, 1), self.abandon)
        left = column(
            (self.illustration, 1),
            (self.board, 1),
            captions,
            self.shelf,
            self.trail,
            row((self.party, 1), self._picker),
        )
        right = column(self.throw, (self.leaf, 1), self.choices, spacing=8)
        self._pages = row((left, 10), (right, 11), spacing=12)
        self.setLayout(column(self.track, (self._pages, 1), margin=4))
        for part in (self.track, self.board, self.throw):
            part.hide()
        # The arrows then scroll a long scene, and Tab goes on to its choices.
        self.setFocusProxy(self.leaf)

    def showEvent(self, event: QShowEvent) -> None:
        self.context.do(later(adventure.on_return), self)
        super().showEvent(event)

    def _do(self, outcome: Outcome) -> None:
        if isinstance(outcome, DealCase):
            self._deal(outcome)
        elif isinstance(outcome, LeaveAdventure):
            self._put_away()
        else:
            self.context.do(outcome, self)

    def _deal(self, request: DealCase) -> None:
        deal(
            self,
            self.context,
            lambda dealer: dealer.story(request.seed, request.casebook),
            lambda story: self.context.do(later(adventure.begin, story), self),
        )

    def _put_away(self) -> None:
        """Undo does not reach the journal's notes, so they are written only once the book is closed."""
        leavings, notes = self.context.ask(case.leavings), self.context.controller.notes

        def write() -> None:
            notes.take_up(leavings.ends)
            for origin in leavings.settled:
                notes.settle(origin)

        if self.context.submit(LeaveAdventure()):
            attempt(self, write)

    def refresh(self) -> None:
        self._show_party()
        reading = self.context.ask(adventure.reading, self.hero.value() or "")
        if self.shelf.hasFocus() and reading:
            self.leaf.setFocus()
        board, track = (reading.board, reading.track) if reading else (None, None)
        wanted = {
            self.shelf: reading is None,
            self.trail: reading is not None and board is None,
            self.illustration: board is None,
            self.board: board is not None,
            self.throw: bool(reading and board and _has_room_for_the_throw(reading.spread)),
            self.track: track is not None,
        }
        # Those that go first, or the window would grow to hold both.
        for part in sorted(wanted, key=wanted.__getitem__):
            part.setVisible(wanted[part])
        self._pages.setStretch(0, 15 if board else 10)
        self.track.show_track(track)
        self.board.show_board(board, forget=reading is None)
        self.abandon.setVisible(reading is not None and not reading.ended)
        self.caption.setText(reading.caption if reading else _("Adventures"))
        if reading:
            self.trail.show_items([Item(str(n), line, line) for n, line in enumerate(reading.trail)])
            self.trail.scrollToBottom()
            self._show(reading.spread)
        else:
            covers = self.context.ask(adventure.shelf)
            self.shelf.show_items([Item(one.key, one.caption, value=one.spread) for one in covers])
            self._show_cover()

    def _show_party(self) -> None:
        party = self.context.ask(adventure.party)
        self.party.setText("     ".join(line.replace(" ", "\N{NO-BREAK SPACE}") for line in party.lines))
        self.hero.set_choices(dict(party.triers))
        self._picker.setVisible(party.may_pick)

    def _show_cover(self) -> None:
        if self.shelf.current:
            self._show(self.shelf.current)

    def _show(self, spread: Spread) -> None:
        self.illustration.show_plate(spread.plate, spread.title)
        self.throw.show_plate(spread.plate, spread.title)
        self.leaf.write(spread.passages)
        self.choices.offer(spread.offers)
