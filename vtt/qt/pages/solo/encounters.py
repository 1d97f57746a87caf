"""Drawing an encounter for the party as it stands."""

from functools import partial

from PySide6.QtCore import QObject

from vtt.campaign.views.solo import is_fighting
from vtt.features.rewards.model import MeetEncounter
from vtt.features.solo.difficulty import DIFFICULTY_NAMES, Difficulty
from vtt.features.table.solo import DrawEncounter
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.pages.rewards.occasion import OccasionStrip
from vtt.qt.pages.table.page import TablePage
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain, tell
from vtt.trials.encounters import drawing


class EncounterDrawer(QObject):
    def __init__(self, context: Context, page: TablePage) -> None:
        super().__init__(page)
        self._context, self._page = context, page
        self._job = Job(self, lambda text: explain(page.window(), text))
        # An encounter drawn for a party that has changed meanwhile would not be what was asked.
        context.controller.changed.connect(self._job.cancel)
        self._occasion = OccasionStrip()
        page.centre.insertWidget(0, self._occasion)
        context.controller.changed.connect(self._follow)
        context.handle(DrawEncounter, self._draw)

    def _follow(self) -> None:
        if not self._occasion.isHidden() and not self._context.ask(is_fighting):
            self._occasion.hide()

    def _draw(self, request: DrawEncounter) -> None:
        context = self._context
        work = context.ask(drawing, context.game, context.library.cards(context.game.id), request.difficulty)
        tell(self._page, _("Something stirs…"))
        self._job.run(work, partial(self._meet, request.difficulty))

    def _meet(self, asked: Difficulty, meeting: MeetEncounter) -> None:
        if not self._context.submit(meeting):
            return
        if (found := meeting.encounter.difficulty) != asked:
            wording = _("The nearest that the library has for this party is: {difficulty}.")
            tell(self._page, wording.format(difficulty=_(DIFFICULTY_NAMES[found])))
        self._occasion.tell(localise(meeting.encounter.name), localise(meeting.reason))
