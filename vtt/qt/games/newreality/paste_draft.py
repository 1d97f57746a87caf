"""A paste that is being looked over: its corrections, and how far it has got."""

from msgspec.structs import replace

from vtt.games.newreality.model import commands as c
from vtt.platform.settings import load_settings, update_settings


class Draft:
    def __init__(self) -> None:
        self.shapes = load_settings().chat_shapes
        self.text = ""
        self._corrections: dict[str, c.Correction] = {}
        # Each step at which the text stopped short, and the rows that it had dealt with by then.
        self._stops: dict[int, tuple[str, ...]] = {}

    def rewrite(self, text: str) -> None:
        """Rows go by their line, so what was settled holds only while text is added at the end."""
        if not (self.text and text.startswith(self.text)):
            self._corrections, self._stops = {}, {}
        self.text = text

    def correct(self, correction: c.Correction) -> None:
        self._corrections[correction.key] = correction

    def amend(self, key: str, field: str, value: object) -> None:
        self.correct(replace(self._corrections.get(key, c.Correction(key)), **{field: value}))

    def stop_at(self, step: int, done: tuple[str, ...]) -> None:
        self._stops = {earlier: rows for earlier, rows in self._stops.items() if earlier < step} | {
            step: done
        }

    def done_by(self, step: int) -> tuple[str, ...]:
        """An undo brings back the rows that it takes away."""
        return next((rows for stop, rows in reversed(self._stops.items()) if stop <= step), ())

    def command(self, step: int, outcome: str) -> c.Paste:
        corrections = tuple(self._corrections.values())
        return c.Paste(
            self.text, corrections=corrections, shapes=self.shapes, done=self.done_by(step), outcome=outcome
        )

    def teach(self, shape: str, *, known: bool) -> None:
        others = tuple(other for other in load_settings().chat_shapes if other != shape)
        self.shapes = update_settings(chat_shapes=others + (shape,) * known).chat_shapes
