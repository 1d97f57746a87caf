"""The Prepare tab: encounters, the two card tables and the house rules."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from vtt.games.angoli.model.cards import EVENT_TABLE, MALUS_TABLE
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.angoli.encounters import AngoliEncounters
from vtt.qt.games.angoli.house_rules import HouseRulesPage
from vtt.qt.games.angoli.omens import OmensPage
from vtt.qt.pages.prepare.pages import PrepareTabs


def preparation_page(context: Context) -> PrepareTabs:
    pages: dict[str, Callable[[Context], QWidget]] = {
        _("Encounters"): AngoliEncounters,
        _("Events"): lambda context: OmensPage(context, EVENT_TABLE),
        _("Malus Verbis"): lambda context: OmensPage(context, MALUS_TABLE),
        _("House rules"): HouseRulesPage,
    }
    return PrepareTabs(context, pages)
