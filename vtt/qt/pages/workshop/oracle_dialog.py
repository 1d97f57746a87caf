"""The workshop with only its oracle tables, for a campaign that may have no Workshop tab."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from vtt.platform.i18n import _
from vtt.qt.context.card_kinds import card_kinds_of
from vtt.qt.context.context import CardSource
from vtt.qt.pages.workshop.page import WorkshopPage
from vtt.qt.widgets.dialogs import Dialog


class TablesDialog(Dialog):
    def __init__(self, parent: QWidget, source: CardSource) -> None:
        super().__init__(parent, _("Oracle tables"))
        self.page = WorkshopPage(source, card_kinds_of(), only_oracles=True)
        for key, redo in (("Ctrl+Z", False), ("Ctrl+Shift+Z", True), ("Ctrl+Y", True)):
            QShortcut(QKeySequence(key), self, partial(self.page.retrace, redo=redo))
        self.resize(1240, 660)
        self.ask((self.page, 1), verb=_("Close"))
        self.page.setFocus()
