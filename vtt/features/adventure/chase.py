"""How a race against a scheme stands."""

from msgspec import Struct


class Chase(Struct, frozen=True, omit_defaults=True):
    time: int = 0
    # How many steps have been taken, and how many secrets learnt. Neither is undone.
    steps: int = 0
    secrets: int = 0
    clues: int = 0
    favours: int = 0
    # The id of the place where the party is, and those of the scenes drawn from any deck.
    here: str = ""
    drawn: tuple[str, ...] = ()
    # The calendar's hour up to which time has been counted.
    clock: int = 0
