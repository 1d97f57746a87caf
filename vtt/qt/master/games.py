"""Each game's part of the window, imported only when it is needed."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vtt.content.library import Library
from vtt.i18n import _
from vtt.qt.master.desk import Desk, GameWindow, Tab

if TYPE_CHECKING:
    from vtt.qt.master.setup import Setup
    from vtt.qt.master.workshop.bench import Bench


def window_for(desk: Desk) -> GameWindow:
    if desk.controller.campaign.system.id == "angoli":
        from vtt.qt.master.angoli.window import build
    else:
        from vtt.qt.master.newreality.window import build
    game = build(desk)
    journal = Tab("journal", _("Journal"), lambda: _journal(desk))
    workshop = Tab("workshop", _("Workshop"), lambda: _workshop(desk), secret=True)
    if not desk.state.solo.options.on:
        return replace(game, tabs=(*game.tabs, journal, workshop))
    adventure = Tab("adventure", _("Adventure"), lambda: _adventure(desk))
    bestiary = Tab("bestiary", _("Bestiary"), lambda: _bestiary(desk))
    table, party, *others = game.tabs
    return replace(game, tabs=(table, party, adventure, journal, bestiary, *others, workshop))


def _bestiary(desk: Desk) -> QWidget:
    from vtt.qt.master.solo.bestiary import BestiaryPage

    return BestiaryPage(desk)


def _adventure(desk: Desk) -> QWidget:
    from vtt.qt.master.adventure.page import AdventurePage

    return AdventurePage(desk)


def _journal(desk: Desk) -> QWidget:
    from vtt.qt.master.journal.page import JournalPage

    return JournalPage(desk)


def _workshop(desk: Desk) -> QWidget:
    from vtt.qt.master.workshop.page import WorkshopPage

    return WorkshopPage(desk)


def setup_for(system: str, library: Library) -> "Setup":
    from vtt.qt.master.angoli.house_rules import AngoliSetup
    from vtt.qt.master.newreality.house_rules import NewRealitySetup

    return (AngoliSetup if system == "angoli" else NewRealitySetup)(library, system)


def bench_for(system: str) -> "Bench":
    if system == "angoli":
        from vtt.qt.master.angoli.bench import bench
    else:
        from vtt.qt.master.newreality.bench import bench
    return bench()
