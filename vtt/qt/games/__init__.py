"""Each game's own widgets, imported only when it is played."""

from importlib import import_module
from importlib.util import find_spec

from vtt.qt.context.page import GameWidgets


def widgets_of(system: str) -> GameWidgets:
    """They are `WIDGETS` in the `widgets.py` of the folder that has the game's id, if there is one."""
    package = f"{__name__}.{system}"
    widgets: GameWidgets = (
        import_module(f"{package}.widgets").WIDGETS if find_spec(package) else GameWidgets()
    )
    return widgets
