"""How hard a fight is. Every label in every game comes from the bands here."""

from typing import Literal

from vtt.i18n import N_

Difficulty = Literal["easy", "fair", "hard", "deadly"]
# What an encounter's card says; empty until somebody has said.
Label = Literal["", Difficulty]

DIFFICULTY_NAMES: dict[Difficulty, str] = {
    "easy": N_("Easy"),
    "fair": N_("Fair"),
    "hard": N_("Hard"),
    "deadly": N_("Deadly"),
}
