"""Each game's part of the window, imported only when it is played."""

from vtt.content.library import Library
from vtt.qt.master.desk import Desk, GameWindow
from vtt.qt.master.setup import Setup


def window_for(desk: Desk) -> GameWindow:
    from vtt.qt.master.angoli.window import build

    return build(desk)


def setup_for(system: str, library: Library) -> Setup:
    from vtt.qt.master.angoli.house_rules import AngoliSetup

    return AngoliSetup(library, system)
