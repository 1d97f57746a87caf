"""Undo while a map is being prepared, which takes back walls and pins and leaves the game alone."""

from vtt.campaign import preparing
from vtt.engine.prepared import Retrace
from vtt.features.maps.model import MAPS
from vtt.qt.context.context import Context


class MapHistory:
    def __init__(self, context: Context) -> None:
        self._context = context

    def retrace(self, *, redo: bool) -> None:
        if self.step_name(redo=redo) is not None:
            self._context.submit(Retrace(MAPS.field, redo))

    def step_name(self, *, redo: bool) -> str | None:
        return self._context.ask(preparing.edit_name, MAPS, redo=redo)
