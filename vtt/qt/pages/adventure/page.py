"""The Adventure tab: an open book, with a picture on the left, and the story and its choices on the right."""

from functools import partial
from typing import Any

from msgspec import to_builtins
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem

from vtt.display import Front
from vtt.features.adventure.format import Portrait, Story
from vtt.features.adventure.progress import ENDING_NAMES, Choose, Journey, LeaveAdventure
from vtt.features.adventure.storyteller import ChooseAfresh, GoOn
from vtt.features.solo.options import RestUntilHealed
from vtt.packs.nesting import edited
from vtt.platform.i18n import _, localise
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.adventure import words
from vtt.qt.pages.adventure.choices import Choices, Offer
from vtt.qt.pages.adventure.illustration import Illustration, Plate
from vtt.qt.pages.adventure.leaf import Leaf, Voice
from vtt.qt.widgets.basics import button, column, heading, holder, label, row, yielding


class AdventurePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert context.game.storyteller
        self._teller = context.game.storyteller
        self._stories: list[Story] = []
        self.illustration, self.leaf, self.choices = Illustration(context.pictures), Leaf(), Choices()
        self.shelf, self.trail = _list(_("Adventures")), _list(_("The way so far"))
        self.shelf.currentRowChanged.connect(self._show_cover)
        self.shelf.itemActivated.connect(self._begin)
        self.caption = yielding(heading())
        self.abandon = button(_("Abandon the adventure"), lambda: context.submit(LeaveAdventure()), flat=True)
        self.party = yielding(label(tone="muted", wrap=True))
        self.hero = QComboBox()
        self.hero.setAccessibleName(_("Who tries"))
        self.hero.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.hero.setMinimumContentsLength(16)
        self.hero.activated.connect(lambda: self.refresh())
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
        # After an undo it waits to be asked, or a look at this page would cost the redo.
        if (
            self._teller.awaits_player(self.context.state)
            and self.context.controller.campaign.redo_name() is None
        ):
            self.context.submit(GoOn())
        super().showEvent(event)

    def refresh(self) -> None:
        progress: Journey[Any] | None = self.context.state.adventure
        if self.shelf.hasFocus() and progress:
            self.leaf.setFocus()
        self.shelf.setVisible(progress is None)
        self.trail.setVisible(progress is not None)
        self.abandon.setVisible(progress is not None and not progress.ending)
        self._show_party(progress)
        if progress is None:
            self._show_shelf()
            return
        self.caption.setText(f"{localise(progress.adventure.name)} · {_('The way so far')}")
        self._show_trail(progress)
        self._show_scene(progress)
        self.choices.offer(self._offers(progress))

    def _show_party(self, progress: Journey[Any] | None) -> None:
        state, chosen = self.context.state, self.hero.currentData()
        seats, able = self._teller.seats(state), self._teller.able(state)
        lines = [words.seat_words(seat) for seat in seats]
        self.party.setText("     ".join(line.replace(" ", "\N{NO-BREAK SPACE}") for line in lines))
        self.hero.clear()
        self.hero.addItem(_("The likeliest to succeed"), "")
        for seat in seats:
            if seat.key in able:
                self.hero.addItem(seat.front.name, seat.key)
        self.hero.setCurrentIndex(max(0, self.hero.findData(chosen)))
        checks = progress and any(progress.scene.choices[index].check for index in progress.open_choices())
        self._picker.setVisible(len(able) > 1 and bool(checks))

    def _show_shelf(self) -> None:
        self.caption.setText(_("Adventures"))
        if (stories := self.context.cards(self._teller.adventure_type)) != self._stories:
            self.shelf.clear()
            self._stories = stories
            self.shelf.addItems([f"{localise(story.name)} · {words.extent(story)}" for story in stories])
            self.shelf.setCurrentRow(0)
        self._show_cover()

    def _show_cover(self) -> None:
        if not 0 <= (place := self.shelf.currentRow()) < len(self._stories):
            self.illustration.show_plate(Plate(), "")
            self.leaf.write([("story", _("No pack holds an adventure for this game."))])
            self.choices.offer([])
            return
        story = self._stories[place]
        self.illustration.show_plate(Plate(story.cover), localise(story.name))
        advice = _(
            "Read each scene and choose with the number keys. Checks are made here; fights go to the table, "
            "where Space plays them and then brings you back. The foes grow with your party, and every step "
            "can be undone."
        )
        self.leaf.write(
            [("title", localise(story.name)), ("story", localise(story.description)), ("aside", advice)]
        )
        self.choices.offer([Offer(_("Begin the adventure"), self._begin, words.extent(story))])

    def _begin(self) -> None:
        self.context.submit(self._teller.begin_type(self._stories[self.shelf.currentRow()]))

    def _show_trail(self, progress: Journey[Any]) -> None:
        self.trail.clear()
        for line in (*map(words.step_words, progress.trail), f"▸ {localise(progress.scene.title)}"):
            QListWidgetItem(line, self.trail).setToolTip(plain_tooltip(line))
        self.trail.scrollToBottom()

    def _show_scene(self, progress: Journey[Any]) -> None:
        scene, news, pending = progress.scene, progress.news, progress.pending
        attempt = pending.attempt if pending else news.attempt
        if pending and not attempt and (check := scene.choices[pending.choice].check):
            attempt = self._teller.open_attempt(self.context.state, pending.hero, check)
            attempt = attempt if attempt and attempt.cards else None
        front = self._front(scene.portrait, progress) if scene.portrait else None
        told = words.attempt_words(self._teller, attempt) if attempt else ("", "", "")
        self.illustration.show_plate(Plate(progress.picture, front, attempt, told), localise(scene.title))

        title: tuple[Voice, str] = ("title", localise(scene.title))
        aside: tuple[Voice, str] = ("aside", localise(news.text))
        gains: tuple[Voice, str] = ("gains", words.gains(news))
        if news.text and progress.trail and progress.trail[-1].scene == scene.id:
            self.leaf.write([title, ("past", localise(scene.text)), aside, gains])
        else:
            self.leaf.write([aside, title, ("story", localise(scene.text)), gains])

    def _front(self, portrait: Portrait, progress: Journey[Any]) -> Front:
        """The story may be passing a creature off as something else, so only a meeting tells its name."""
        context = self.context
        cards = (*progress.adventure.cards.values(), *context.library.cards(context.game.id))
        card = next((card for card in cards if card.name == portrait.name), None)
        stranger = card is not None and not context.state.solo.has_met(card)
        return Front("?" if stranger else localise(portrait.name), portrait.picture)

    def _offers(self, progress: Journey[Any]) -> list[Offer]:
        context, teller, state = self.context, self._teller, self.context.state
        if progress.ending:
            leave = partial(context.submit, LeaveAdventure())
            tone = {"victory": "good", "defeat": "bad"}.get(progress.ending, "heading")
            note = _("The end: {ending}").format(ending=_(ENDING_NAMES[progress.ending]))
            return [Offer(_("Close the book"), leave, note, tone)]
        if progress.pending and (options := teller.options(state)):
            return [Offer(one.text, partial(context.submit, one.command), one.note) for one in options]
        if teller.busy(state):
            note = _("The story goes on when everything there is settled.")
            return [Offer(_("Go to the table"), partial(context.page_requested.emit, "table"), note)]
        if teller.awaits_player(state):
            return [Offer(_("Go on"), partial(context.submit, GoOn()))]
        if not teller.able(state):
            note = _("No hero is on their feet.")
            if context.controller.objection(RestUntilHealed()) is None:
                return [Offer(_("Rest until healed"), partial(context.submit, RestUntilHealed()), note)]
            return [Offer(_("Find a hero"), partial(context.page_requested.emit, "party"), note)]
        offers = []
        for index in progress.open_choices():
            choice = progress.scene.choices[index]
            note = words.stakes(teller, state, choice, self.hero.currentData())
            take = partial(self._choose, index)
            offers.append(Offer(localise(choice.text), take, note, "bad" if choice.fight else "muted"))
        return offers

    def _choose(self, index: int) -> None:
        context, choice = self.context, Choose(index, self.hero.currentData())
        newer = edited(context.state.adventure.adventure.cards, context.library.originals(context.game.id))
        if (
            context.submit(ChooseAfresh(choice, to_builtins(newer)) if newer else choice)
            and context.state.fight
        ):
            context.page_requested.emit("table")


def _list(name: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setFixedHeight(text_size() * 7)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made
