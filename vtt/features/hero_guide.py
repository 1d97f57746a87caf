"""What a game tells someone who is making their first hero."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from vtt.display import Suit
from vtt.engine.cards import Card
from vtt.platform.i18n import joined, localise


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
    skill_words: Callable[[Any], str]

    def training(self, hero: Any) -> str:
        """The skills and weapons that a hero starts with, in a line."""
        return joined(*map(self.skill_words, hero.skills), *(localise(one.name) for one in hero.weapons))
