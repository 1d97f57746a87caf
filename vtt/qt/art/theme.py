"""The colours in use. One campaign is open at a time, so one theme is in use."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from PySide6.QtGui import QColor

from vtt.display import HOME_THEME, Theme, Tone

RED_SUIT = "#a3201d"
BLOOD = "#c8402f"

_current = HOME_THEME


def theme() -> Theme:
    return _current


def use_theme(colours: Theme) -> None:
    global _current
    _current = colours


def ink_saving(colours: Theme) -> Theme:
    return replace(colours, frame="#ffffff", paper="#ffffff", text=colours.ink, outlined=True)


@contextmanager
def borrowed(colours: Theme) -> Iterator[None]:
    """For painting on paper. The windows share the theme, so no event may be handled meanwhile."""
    global _current
    before, _current = _current, colours
    try:
        yield
    finally:
        _current = before


def faded(colour: str, opacity: float) -> QColor:
    translucent = QColor(colour)
    translucent.setAlphaF(opacity)
    return translucent


def fading(colour: str, opacities: dict[float, float]) -> dict[float, QColor]:
    """The stops of a gradient of one colour."""
    return {place: faded(colour, opacity) for place, opacity in opacities.items()}


def tone_colour(tone: Tone) -> str:
    return {"plain": theme().text, "good": theme().good, "bad": theme().bad}[tone]
