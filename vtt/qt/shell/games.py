"""Each game's part of the window, imported only when it is needed."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.context.context import Context, GameWindow, Tab

if TYPE_CHECKING:
    from vtt.qt.context.card_kinds import CardKinds
    from vtt.qt.context.setup import Setup


def window_for(context: Context) -> GameWindow:
    if context.controller.campaign.system.id == "angoli":
        from vtt.qt.games.angoli.window import build
    else:
        from vtt.qt.games.newreality.window import build
    game = build(context)
    journal = Tab("journal", _("Journal"), lambda: _journal(context))
    workshop = Tab("workshop", _("Workshop"), lambda: _workshop(context), secret=True)
    if not context.state.solo.options.on:
        return replace(game, tabs=(*game.tabs, journal, workshop))
    adventure = Tab("adventure", _("Adventure"), lambda: _adventure(context))
    bestiary = Tab("bestiary", _("Bestiary"), lambda: _bestiary(context))
    table, party, *others = game.tabs
    return replace(game, tabs=(table, party, adventure, journal, bestiary, *others, workshop))


def _bestiary(context: Context) -> QWidget:
    from vtt.qt.pages.solo.bestiary import BestiaryPage

    return BestiaryPage(context)


def _adventure(context: Context) -> QWidget:
    from vtt.qt.pages.adventure.page import AdventurePage

    return AdventurePage(context)


def _journal(context: Context) -> QWidget:
    from vtt.qt.pages.journal.page import JournalPage

    return JournalPage(context)


def _workshop(context: Context) -> QWidget:
    from vtt.qt.pages.workshop.page import WorkshopPage

    return WorkshopPage(context)


def setup_for(system: str, library: Library) -> "Setup":
    from vtt.qt.games.angoli.house_rules import AngoliSetup
    from vtt.qt.games.newreality.house_rules import NewRealitySetup

    return (AngoliSetup if system == "angoli" else NewRealitySetup)(library, system)


def card_kinds_for(system: str) -> "CardKinds":
    if system == "angoli":
        from vtt.qt.games.angoli.card_kinds import card_kinds
    else:
        from vtt.qt.games.newreality.card_kinds import card_kinds
    return card_kinds()
