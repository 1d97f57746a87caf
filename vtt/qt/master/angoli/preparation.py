"""The Prepare tab: encounters, the two card tables and the house rules."""

from PySide6.QtWidgets import QTabWidget

from vtt.i18n import _
from vtt.qt.master.angoli.encounters import AngoliEncounters
from vtt.qt.master.angoli.house_rules import HouseRulesPage
from vtt.qt.master.angoli.omens import OmensPage
from vtt.qt.master.desk import Desk
from vtt.systems.angoli.omens import event_on, malus_on


def preparation_page(desk: Desk) -> QTabWidget:
    tabs = QTabWidget()
    tabs.addTab(AngoliEncounters(desk), _("Encounters"))
    tabs.addTab(OmensPage(desk, event_on), _("Events"))
    tabs.addTab(OmensPage(desk, malus_on), _("Malus Verbis"))
    tabs.addTab(HouseRulesPage(desk), _("House rules"))
    return tabs
