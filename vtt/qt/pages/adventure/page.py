"""The Adventure tab: an open book, with a picture on the left, and the story and its choices on the right."""

from functools import partial

from PySide6.QtGui import QShowEvent

from vtt.campaign.views import adventure
from vtt.campaign.views.adventure import Spread
from vtt.engine.actions import later
from vtt.features.adventure.progress import LeaveAdventure
from vtt.platform.i18n import _
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.pages.adventure.choices import Choices
from vtt.qt.pages.adventure.illustration import Illustration
from vtt.qt.pages.adventure.leaf import Leaf
from vtt.qt.widgets.basics import button, column, heading, holder, label, row, yielding
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.keyed_list import Item, KeyedList


class AdventurePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.illustration, self.leaf = Illustration(context.pictures), Leaf()
        self.choices = Choices(partial(context.do, source=self))
        self.shelf = KeyedList(_("Adventures"))
        self.trail = KeyedList(_("The way so far"), always_chosen=False)
        for listing in (self.shelf, self.trail):
            listing.setFixedHeight(text_size() * 7)
        self.shelf.moved.connect(self._show_cover)
        self.shelf.activated.connect(lambda: context.do(self.shelf.current.offers[0].does, self))
        self.caption = yielding(heading())
        self.abandon = button(_("Abandon the adventure"), lambda: context.submit(LeaveAdventure()), flat=True)
        self.party = yielding(label(tone="muted", wrap=True))
        self.hero = ChoiceField({}, _("Who tries")).narrow(16)
        self.hero.edited.connect(self.refresh)
        self._picker = holder(row(label(_("Who tries")), self.hero))
        captions = row((self.caption, 1), self.abandon)
        left = column(
            (self.illustration, 1), captions, self.shelf, self.trail, row((self.party, 1), self._picker)
        )
        self.setLayout(
            row((left, 10), (column((self.leaf, 1), self.choices, spacing=8), 11), spacing=12, margin=4)
        )
        # The arrows then scroll a long scene, and Tab goes on to its choices.
        self.setFocusProxy(self.leaf)

    def showEvent(self, event: QShowEvent) -> None:
        self.context.do(later(adventure.on_return), self)
        super().showEvent(event)

    def refresh(self) -> None:
        self._show_party()
        reading = self.context.ask(adventure.reading, self.hero.value() or "")
        if self.shelf.hasFocus() and reading:
            self.leaf.setFocus()
        self.shelf.setVisible(reading is None)
        self.trail.setVisible(reading is not None)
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
        self._show(self.shelf.current or adventure.empty_shelf())

    def _show(self, spread: Spread) -> None:
        self.illustration.show_plate(spread.plate, spread.title)
        self.leaf.write(spread.passages)
        self.choices.offer(spread.offers)
