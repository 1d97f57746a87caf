"""What can be printed of each game's cards."""

from collections.abc import Iterable

from vtt.core.cards import Card
from vtt.core.printables import HeroSheet, TwoSided
from vtt.display import DeckCard, Front
from vtt.i18n import localise
from vtt.systems import SYSTEMS
from vtt.systems.angoli import cards as angoli
from vtt.systems.angoli.words import paper as angoli_paper
from vtt.systems.newreality import cards as newreality
from vtt.systems.newreality.words import paper as newreality_paper


def two_sided(system: str, cards: Iterable[Card]) -> list[TwoSided]:
    backs = ((card, SYSTEMS[system].back(card)) for card in cards)
    return [TwoSided(Front(localise(card.name), card.picture), back) for card, back in backs if back]


def hero_sheets(system: str, cards: Iterable[Card]) -> list[HeroSheet]:
    game, sheets = SYSTEMS[system].name, []
    for card in cards:
        if isinstance(card, angoli.HeroCard):
            sheets.append(angoli_paper.hero_sheet(card, game))
        elif isinstance(card, newreality.HeroCard):
            sheets.append(newreality_paper.hero_sheet(card, game))
    return sheets


def deck(system: str, omens: Iterable[Card]) -> list[DeckCard]:
    """Empty for a game without a deck. Of two texts for one card, the later wins."""
    return angoli_paper.deck(omens) if system == "angoli" else []
