"""How hard a fight is. Every label in every game comes from the bands here."""

from bisect import bisect_right
from typing import Literal, get_args

from vtt.platform.i18n import N_

Difficulty = Literal["easy", "fair", "hard", "deadly"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
# What an encounter's card says; empty until somebody has said.
Label = Literal["", Difficulty]

DIFFICULTY_NAMES: dict[Difficulty, str] = {
    "easy": N_("Easy"),
    "fair": N_("Fair"),
    "hard": N_("Hard"),
    "deadly": N_("Deadly"),
}

# Where each band begins, and where the last one ends.
# The toll is the share of their Hit Points that the heroes lose; a disaster, a death or a fight not won.
TOLL_BANDS = (0, 0.2, 0.45, 0.7, 1)
DISASTER_BANDS = (0, 0.01, 0.05, 0.25, 1)


def _placed(share: float, bands: tuple[float, ...]) -> float:
    band = min(bisect_right(bands, share), len(DIFFICULTIES)) - 1
    return band + (share - bands[band]) / (bands[band + 1] - bands[band])


def danger(toll: float, disasters: float) -> float:
    """From 0 to 4, a unit for each band, by whichever measure is worse."""
    return max(_placed(toll, TOLL_BANDS), _placed(disasters, DISASTER_BANDS))


def difficulty_of(danger: float) -> Difficulty:
    return DIFFICULTIES[min(int(danger), len(DIFFICULTIES) - 1)]
