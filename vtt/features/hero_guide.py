"""What a game tells someone who is making their first hero."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from vtt.display import Suit
from vtt.engine.cards import Card


class Score(Struct, frozen=True):
    # Both untranslated.
    name: str
    purpose: str
    suit: Suit | None = None


class HeroGuide(Struct, frozen=True):
    # Heroes named after their calling, to start from.
    archetypes: Callable[[], Sequence[Card]]
    # By their fields on the card.
    scores: Mapping[str, Score]
    # Untranslated: what the scores do.
    advice: str
    # The skills and weapons that a hero starts with, in a line.
    training: Callable[[Card], str]
