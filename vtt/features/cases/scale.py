"""What the words of a case's parts come to in one game."""

from collections.abc import Mapping

from msgspec import Struct

from vtt.features.adventure.format import Gift


class Scale(Struct, frozen=True, kw_only=True):
    # What the game calls one, to be translated.
    title: str
    invitation: str
    # By level, for the top scene of a place. Each scene below it is a `notch` harder, up to the `hardest`.
    difficulty: Mapping[str, int]
    notch: int
    hardest: int
    # Besides the words that every game has.
    words: Mapping[str, Gift]
    # For lying low, for a step of dread, and for a case that is won.
    rest: Gift
    dread: Gift
    reward: Gift
    # By level: the menace of a fight, as the game's arena reckons it, for each member of the party.
    menace: Mapping[str, float]
