"""Drawing an encounter for the party as it stands."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from vtt.features.solo.difficulty import DIFFICULTY_NAMES, Difficulty
from vtt.features.stage.commands import StartEncounter
from vtt.features.table.solo import DrawEncounter
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain, tell
from vtt.trials.encounters import drawing


class EncounterDrawer(QObject):
    def __init__(self, context: Context, page: QWidget) -> None:
        super().__init__(page)
        self._context, self._page = context, page
        self._job = Job(self, lambda text: explain(page.window(), text))
        # An encounter drawn for a party that has changed meanwhile would not be what was asked.
        context.controller.changed.connect(self._job.cancel)
        context.handle(DrawEncounter, self._draw)

    def _draw(self, request: DrawEncounter) -> None:
        context = self._context
        work = context.ask(drawing, context.game, context.library.cards(context.game.id), request.difficulty)
        tell(self._page, _("Something stirs…"))
        self._job.run(work, partial(self._meet, request.difficulty))

    def _meet(self, asked: Difficulty, encounter: Any) -> None:
        if self._context.submit(StartEncounter(encounter)) and encounter.difficulty != asked:
            wording = _("The nearest that the library has for this party is: {difficulty}.")
            tell(self._page, wording.format(difficulty=_(DIFFICULTY_NAMES[encounter.difficulty])))
