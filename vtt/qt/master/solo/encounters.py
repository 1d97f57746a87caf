"""Drawing an encounter for the party as it stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from vtt.core.difficulty import DIFFICULTY_NAMES, Difficulty
from vtt.i18n import _, localise
from vtt.qt.master.desk import Page
from vtt.qt.master.widgets.basics import literal
from vtt.qt.master.widgets.errand import Errand
from vtt.qt.master.widgets.notice import explain, tell
from vtt.qt.master.widgets.submenus import submenu


def _take_lit_entry(menu: QMenu) -> None:
    if (entry := menu.activeAction()) and not entry.menu():
        menu.close()
        entry.trigger()


class EncounterDrawer(QObject):
    def __init__(self, page: Page, start: Callable[[Any], bool]) -> None:
        super().__init__(page)
        self._page, self._start = page, start
        self._errand = Errand(self, self._say)
        # An encounter drawn for a party that has changed meanwhile would not be what was asked.
        page.desk.controller.changed.connect(self._errand.forget)

    def _say(self, text: str) -> None:
        explain(self._page.window(), text)

    def fill(self, menu: QMenu) -> None:
        desk = self._page.desk
        if desk.state.fight:
            menu.addAction(_("Finish this fight first.")).setEnabled(False)
            return
        for difficulty, name in DIFFICULTY_NAMES.items():
            menu.addAction(_(name), partial(self._draw, difficulty))
        menu.setActiveAction(menu.actions()[1])
        # The key that opened it also takes the choice that is lit.
        QShortcut(Qt.Key.Key_Space, menu, autoRepeat=False).activated.connect(partial(_take_lit_entry, menu))
        menu.addSeparator()
        ready = submenu(menu, _("A ready encounter"))
        for encounter in desk.encounters(desk.system.card_types["encounter"]):
            ready.addAction(literal(localise(encounter.name)), partial(self._start, encounter))

    def _draw(self, difficulty: Difficulty) -> None:
        from vtt.simulation.encounters import draw_encounter

        desk = self._page.desk
        state, cards = desk.state, desk.library.cards(desk.system.id)
        # From the campaign's own randomness, so that undo is never a new draw.
        seed = state.chance.aside(("encounter", state.arrivals), 2**32)
        tell(self._page, _("Something stirs…"))
        self._errand.run(
            partial(draw_encounter, desk.system, state, cards, difficulty, seed),
            partial(self._meet, difficulty),
        )

    def _meet(self, asked: Difficulty, encounter: Any) -> None:
        if self._start(encounter) and encounter.difficulty != asked:
            wording = _("The nearest that the library has for this party is: {difficulty}.")
            tell(self._page, wording.format(difficulty=_(DIFFICULTY_NAMES[encounter.difficulty])))
