"""Drawing an encounter for the party as it stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from vtt.i18n import _, localise
from vtt.qt.master.desk import Page
from vtt.qt.master.widgets.basics import literal
from vtt.qt.master.widgets.errand import Errand
from vtt.qt.master.widgets.notice import explain
from vtt.qt.master.widgets.submenus import submenu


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
        ready = submenu(menu, _("A ready encounter"))
        for encounter in desk.encounters(desk.system.card_types["encounter"]):
            ready.addAction(literal(localise(encounter.name)), partial(self._start, encounter))
