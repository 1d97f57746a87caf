"""The tabs of an open campaign. Start-up waits for no page but the table."""

from collections.abc import Callable, Iterator
from importlib import import_module

from PySide6.QtWidgets import QWidget

from vtt.features.scenario.menus import EditScenario
from vtt.platform.i18n import N_
from vtt.qt.context.context import Context
from vtt.qt.context.page import GameWidgets, Tab
from vtt.qt.pages.table.page import TablePage


def _edit_scenario(parent: QWidget, context: Context, request: EditScenario) -> None:
    from vtt.qt.pages.author.page import open_editor

    open_editor(parent, context, request)


def _table(context: Context, widgets: GameWidgets) -> TablePage:
    context.opens(EditScenario, _edit_scenario)
    table = TablePage(context, widgets.controls)
    if context.controller.solo:
        from vtt.qt.pages.solo.encounters import EncounterDrawer

        EncounterDrawer(context, table)
    return table


def _options(context: Context, house_rules: Callable[[Context], QWidget] | None) -> QWidget:
    from vtt.qt.pages.solo.options import OptionsPage

    return OptionsPage(context, house_rules(context) if house_rules else QWidget())


def _bestiary(context: Context) -> QWidget:
    from vtt.qt.pages.solo.bestiary import BestiaryPage

    return BestiaryPage(context)


def _adventure(context: Context) -> QWidget:
    from vtt.qt.pages.adventure.page import AdventurePage

    return AdventurePage(context)


def _journal(context: Context) -> QWidget:
    from vtt.qt.pages.journal.page import JournalPage

    return JournalPage(context)


def _workshop(context: Context, widgets: GameWidgets) -> QWidget:
    from vtt.qt.pages.workshop.page import WorkshopPage

    return WorkshopPage(context, widgets.card_kinds())


def load_pages() -> None:
    """For a thread of its own, once the window is up: importing is half of a tab's first opening."""
    tabs = ("prepare.pages", "prepare.encounters", "workshop.page", "journal.page", "adventure.page")
    for page in (
        *tabs,
        "workshop.import_dialog",
        "workshop.oracle_import",
        "workshop.print_dialog",
        "party",
        "oracle.panel",
    ):
        import_module(f"vtt.qt.pages.{page}")


def tabs_of(context: Context, widgets: GameWidgets) -> Iterator[Tab]:
    journal = Tab("journal", N_("Journal"), _journal)
    prepare = [Tab("prepare", N_("Prepare"), widgets.preparation, secret=True)] if widgets.preparation else []
    yield Tab("table", N_("Table"), lambda _context: _table(context, widgets), plays=True)
    if widgets.party:
        yield Tab("party", N_("Party"), widgets.party)
    if context.controller.solo:
        if context.game.storyteller:
            yield Tab("adventure", N_("Adventure"), _adventure)
        yield from (journal, Tab("bestiary", N_("Bestiary"), _bestiary))
        yield from (
            Tab("options", N_("Options"), lambda _context: _options(context, widgets.house_rules)),
            *prepare,
        )
    else:
        yield from (*prepare, *widgets.tabs, journal)
    yield Tab("workshop", N_("Workshop"), lambda _context: _workshop(context, widgets), secret=True)
