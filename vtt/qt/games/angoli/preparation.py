"""The Prepare tab: encounters, the two card tables and the house rules."""

from PySide6.QtWidgets import QTabWidget

from vtt.games.angoli.rules.omens import event_on, malus_on
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.angoli.encounters import AngoliEncounters
from vtt.qt.games.angoli.house_rules import HouseRulesPage
from vtt.qt.games.angoli.omens import OmensPage


def preparation_page(context: Context) -> QTabWidget:
    tabs = QTabWidget()
    tabs.addTab(AngoliEncounters(context), _("Encounters"))
    tabs.addTab(OmensPage(context, event_on), _("Events"))
    tabs.addTab(OmensPage(context, malus_on), _("Malus Verbis"))
    tabs.addTab(HouseRulesPage(context), _("House rules"))
    return tabs
