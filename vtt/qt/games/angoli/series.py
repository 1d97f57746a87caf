"""One key for a draw that each hero makes in turn: the horror of a new sight, or First Aid."""

from collections.abc import Callable

from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import draws
from vtt.qt.context.context import Page
from vtt.qt.context.paced_steps import PacedSteps

# Long enough to read a hand from across the room, and to stop for a replacement.
_PAUSE_MILLISECONDS = 2000


def next_horror_check(state: State) -> c.Command | None:
    """None where the master is needed: for real cards, for a Malus Verbis, and after the last check."""
    draw = state.draw
    if draw is None or (draw.physical and not draws.is_complete(state, draw)):
        return None
    if draws.is_complete(state, draw):
        draw = dispatch.apply(state, c.ApplyDraw())[0].draw
    return c.Advance() if draw and draw.kind == "horror" else None


class Series(PacedSteps):
    def __init__(self, page: Page, next_step: Callable[[], c.Command | None]) -> None:
        super().__init__(page)
        self.next_step = next_step
        self.pause.setInterval(_PAUSE_MILLISECONDS)

    def toggle(self) -> None:
        if self.running:
            self.stop()
        else:
            self.start()

    def _step(self) -> bool:
        return bool((command := self.next_step()) and self._page.context.submit(command) and self.next_step())
