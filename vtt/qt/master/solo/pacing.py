"""Plays a round at a pace that the eye can follow."""

from vtt.core.autoplay import Autoplay
from vtt.core.solo import Pace, PlayOn
from vtt.qt.master.desk import Page
from vtt.qt.master.paced_steps import PacedSteps

_MILLISECONDS: dict[Pace, int] = {"instant": 0, "brisk": 1000, "slow": 2200}


class Pacer(PacedSteps):
    def __init__(self, page: Page, autoplay: Autoplay) -> None:
        super().__init__(page)
        self._autoplay = autoplay

    def play_round(self) -> None:
        """Asked again while it runs, it finishes the round at once."""
        if self.running or self._page.desk.state.solo.options.pace == "instant":
            self._page.desk.submit(PlayOn(whole_round=True))
        else:
            self.start()

    def _step(self) -> bool:
        desk = self._page.desk
        self.pause.setInterval(_MILLISECONDS[desk.state.solo.options.pace])
        return desk.submit(PlayOn()) and self._autoplay.goes_on(desk.state)
