"""The tabs, menus and keys of a solo campaign that are the same in every game."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from vtt.platform.i18n import _
from vtt.qt.context.actions import Action, Entries
from vtt.qt.context.context import GameWindow, Tab
from vtt.qt.pages.solo.options import OptionsPage
from vtt.qt.pages.solo.table import SoloTable
from vtt.qt.pages.table.keys import TableKeys


class SoloPages(Struct, frozen=True):
    party: Callable[[], QWidget]
    preparation: Callable[[], QWidget]
    house_rules: Callable[[], QWidget]


def solo_window(
    keys: TableKeys, table: SoloTable, pages: SoloPages, moves: Entries, story: Entries, calendar: QWidget
) -> GameWindow:
    """`moves` and `story` are the game's own, for in a fight and for between fights."""
    fight = (
        Action(_("Play the round"), table.advance, ("Space",)),
        Action(_("One step"), table.step, ("Return", "Enter")),
        Action(_("Next target"), lambda: table.step_target(1), ("Right",)),
        Action(_("Previous target"), lambda: table.step_target(-1), ("Left",)),
        None,
        *moves,
        None,
        Action(_("Flip on my screen"), keys.flip, ("F",)),
        Action(_("More for the selected card…"), table.open_selection_menu, ("A",)),
        Action(_("Retreat"), table.retreat, ("R",)),
    )
    between = (
        Action(_("Draw an encounter…"), lambda: table.pop_up(table.drawer.fill), ("O",)),
        Action(_("Add from the library"), table.search_library, ("Ctrl+K",), anywhere=True),
        Action(_("Ask the oracle"), table.ask_oracle, ("Q",), anywhere=True),
        Action(_("Rest until healed"), table.rest, ("H",)),
        *story,
    )
    tabs = (
        Tab("table", _("Table"), lambda: table, plays=True),
        Tab("party", _("Party"), pages.party),
        Tab("options", _("Options"), lambda: OptionsPage(keys.context, pages.house_rules())),
        Tab("prepare", _("Prepare"), pages.preparation, secret=True),
    )
    return GameWindow(tabs, [(_("Fight"), fight), (_("Story"), between)], calendar)
