"""Plays a round at a pace that the eye can follow."""

from vtt.features.solo.autoplay import Autoplay
from vtt.features.solo.options import Pace, PlayOn
from vtt.qt.context.context import Page
from vtt.qt.context.paced_steps import PacedSteps

_MILLISECONDS: dict[Pace, int] = {"instant": 0, "brisk": 1000, "slow": 2200}


class Pacer(PacedSteps):
    def __init__(self, page: Page, autoplay: Autoplay) -> None:
        super().__init__(page)
        self._autoplay = autoplay

    def play_round(self) -> None:
        """Asked again while it runs, it finishes the round at once."""
        if self.running or self._page.context.state.solo.options.pace == "instant":
            self._page.context.submit(PlayOn(whole_round=True))
        else:
            self.start()

    def _step(self) -> bool:
        context = self._page.context
        self.pause.setInterval(_MILLISECONDS[context.state.solo.options.pace])
        return context.submit(PlayOn()) and self._autoplay.goes_on(context.state)
