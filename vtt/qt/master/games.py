"""Each game's part of the window, imported only when it is needed."""

from vtt.content.library import Library
from vtt.qt.master.desk import Desk, GameWindow
from vtt.qt.master.setup import Setup


def window_for(desk: Desk) -> GameWindow:
    if desk.controller.campaign.system.id == "angoli":
        from vtt.qt.master.angoli.window import build
    else:
        from vtt.qt.master.newreality.window import build
    return build(desk)


def setup_for(system: str, library: Library) -> Setup:
    from vtt.qt.master.angoli.house_rules import AngoliSetup
    from vtt.qt.master.newreality.house_rules import NewRealitySetup

    return (AngoliSetup if system == "angoli" else NewRealitySetup)(library, system)
