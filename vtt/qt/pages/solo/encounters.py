"""Drawing an encounter for the party as it stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from vtt.features.solo.difficulty import DIFFICULTY_NAMES, Difficulty
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Page
from vtt.qt.widgets.basics import literal
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain, tell
from vtt.qt.widgets.submenus import submenu


def _take_lit_entry(menu: QMenu) -> None:
    if (entry := menu.activeAction()) and not entry.menu():
        menu.close()
        entry.trigger()


class EncounterDrawer(QObject):
    def __init__(self, page: Page, start: Callable[[Any], bool]) -> None:
        super().__init__(page)
        self._page, self._start = page, start
        self._errand = Job(self, self._say)
        # An encounter drawn for a party that has changed meanwhile would not be what was asked.
        page.context.controller.changed.connect(self._errand.forget)

    def _say(self, text: str) -> None:
        explain(self._page.window(), text)

    def fill(self, menu: QMenu) -> None:
        context = self._page.context
        if context.state.fight:
            menu.addAction(_("Finish this fight first.")).setEnabled(False)
            return
        for difficulty, name in DIFFICULTY_NAMES.items():
            menu.addAction(_(name), partial(self._draw, difficulty))
        menu.setActiveAction(menu.actions()[1])
        # The key that opened it also takes the choice that is lit.
        QShortcut(Qt.Key.Key_Space, menu, autoRepeat=False).activated.connect(partial(_take_lit_entry, menu))
        menu.addSeparator()
        ready = submenu(menu, _("A ready encounter"))
        for encounter in context.encounters(context.system.card_types["encounter"]):
            ready.addAction(literal(localise(encounter.name)), partial(self._start, encounter))

    def _draw(self, difficulty: Difficulty) -> None:
        from vtt.trials.encounters import draw_encounter

        context = self._page.context
        state, cards = context.state, context.library.cards(context.system.id)
        # From the campaign's own randomness, so that undo is never a new draw.
        seed = state.chance.aside(("encounter", state.arrivals), 2**32)
        tell(self._page, _("Something stirs…"))
        self._errand.run(
            partial(draw_encounter, context.system, state, cards, difficulty, seed),
            partial(self._meet, difficulty),
        )

    def _meet(self, asked: Difficulty, encounter: Any) -> None:
        if self._start(encounter) and encounter.difficulty != asked:
            wording = _("The nearest that the library has for this party is: {difficulty}.")
            tell(self._page, wording.format(difficulty=_(DIFFICULTY_NAMES[encounter.difficulty])))
