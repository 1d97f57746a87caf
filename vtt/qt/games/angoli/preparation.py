"""The Prepare tab: encounters, the two card tables and the house rules."""

from vtt.games.angoli.model.cards import EVENT_TABLE, MALUS_TABLE
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.angoli.encounters import AngoliEncounters
from vtt.qt.games.angoli.house_rules import HouseRulesPage
from vtt.qt.games.angoli.omens import OmensPage
from vtt.qt.pages.prepare.pages import PrepareTabs


def preparation_page(context: Context) -> PrepareTabs:
    pages = {
        _("Encounters"): AngoliEncounters(context),
        _("Events"): OmensPage(context, EVENT_TABLE),
        _("Malus Verbis"): OmensPage(context, MALUS_TABLE),
        _("House rules"): HouseRulesPage(context),
    }
    return PrepareTabs(context, pages)
