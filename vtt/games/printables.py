"""What can be printed of a game's cards."""

from collections.abc import Iterable

from vtt.display import DeckCard
from vtt.engine.cards import Card
from vtt.features.printing import HeroSheet, TwoSided
from vtt.features.table.figures import plain_front
from vtt.games import GAMES


def two_sided(system: str, cards: Iterable[Card]) -> list[TwoSided]:
    backs = ((card, GAMES[system].back(card)) for card in cards)
    return [TwoSided(plain_front(card), back) for card, back in backs if back]


def hero_sheets(system: str, cards: Iterable[Card]) -> list[HeroSheet]:
    game = GAMES[system]
    return [game.hero_sheet(card, game.name) for card in cards if game.hero_sheet and card.kind == "hero"]


def deck(system: str, omens: Iterable[Card]) -> list[DeckCard]:
    """Empty for a game without a deck."""
    return printed(omens) if (printed := GAMES[system].deck) else []
