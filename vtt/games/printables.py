"""What can be printed of each game's cards."""

from collections.abc import Iterable

from vtt.display import DeckCard, Front
from vtt.engine.cards import Card
from vtt.features.printing import HeroSheet, TwoSided
from vtt.games import GAMES
from vtt.games.angoli.model import cards as angoli
from vtt.games.angoli.words import paper as angoli_paper
from vtt.games.newreality.model import cards as newreality
from vtt.games.newreality.words import paper as newreality_paper
from vtt.platform.i18n import localise


def two_sided(system: str, cards: Iterable[Card]) -> list[TwoSided]:
    backs = ((card, GAMES[system].back(card)) for card in cards)
    return [TwoSided(Front(localise(card.name), card.picture), back) for card, back in backs if back]


def hero_sheets(system: str, cards: Iterable[Card]) -> list[HeroSheet]:
    game, sheets = GAMES[system].name, []
    for card in cards:
        if isinstance(card, angoli.HeroCard):
            sheets.append(angoli_paper.hero_sheet(card, game))
        elif isinstance(card, newreality.HeroCard):
            sheets.append(newreality_paper.hero_sheet(card, game))
    return sheets


def deck(system: str, omens: Iterable[Card]) -> list[DeckCard]:
    """Empty for a game without a deck. Of two texts for one card, the later wins."""
    return angoli_paper.deck(omens) if system == "angoli" else []
