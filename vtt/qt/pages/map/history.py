"""Undo while a map is being prepared, which takes back walls and pins and leaves the game alone."""

from vtt.campaign import preparing
from vtt.engine.prepared import Retrace
from vtt.features.maps.model import MAPS
from vtt.qt.context.context import Context


class MapHistory:
    def __init__(self, context: Context) -> None:
        self._context = context

    def take_back(self) -> None:
        if self.undo_name() is not None:
            self._context.submit(Retrace(MAPS.field, False))

    def do_again(self) -> None:
        if self.redo_name() is not None:
            self._context.submit(Retrace(MAPS.field, True))

    def undo_name(self) -> str | None:
        return self._context.ask(preparing.edit_name, MAPS, redo=False)

    def redo_name(self) -> str | None:
        return self._context.ask(preparing.edit_name, MAPS, redo=True)
