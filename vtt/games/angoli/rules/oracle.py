"""Asking the oracle with the campaign's own deck."""

from collections.abc import Sequence
from functools import partial

from vtt.display import JACK, RANKS, PlayingCard, Suit
from vtt.engine.commands import Handlers
from vtt.engine.play import require
from vtt.features.oracle.model import AskOracle, DrawPrompt, Sign
from vtt.features.oracle.rules import Scale, consult, is_secret
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Draw, State
from vtt.games.angoli.rules import deck
from vtt.games.angoli.rules.play import Play

_SUITS: tuple[Suit, ...] = ("spades", "clubs", "diamonds", "hearts")

SCALE = Scale(
    tuple(PlayingCard(rank, suit) for rank in RANKS for suit in _SUITS),
    # From the red Threes, Fives, Eights, Jacks and Kings upwards.
    {"sure": 46, "likely": 38, "even": 26, "unlikely": 14, "remote": 6},
    frozenset(PlayingCard(rank, suit) for rank in (5, JACK) for suit in _SUITS[:2]),
)


def _in_order(cards: Sequence[PlayingCard]) -> list[Sign]:
    """Without the Jokers, which say nothing."""
    present = set(cards)
    return [sign for sign in SCALE.signs if sign in present]


def possible(state: State) -> list[Sign]:
    """What the next card can be. If the pile has none, the discards will be shuffled."""
    return _in_order(state.pile) or _in_order(state.discards)


def _reveal(play: Play) -> tuple[Sign, list[Sign]]:
    cards, hand = possible(play.state), Draw(kind="check")
    (card,) = deck.deal_into(play, hand, 1, cards.__contains__)
    deck.discard_hand(play, hand)
    return card, cards


def _consult(play: Play, command: AskOracle | DrawPrompt) -> None:
    state = play.state
    # One card alone cannot choose anything.
    require(len(_in_order(state.pile + state.discards)) > 1, Why.DECK_EMPTY)
    with play.secrecy(is_secret(play, command)):
        consult(play, command, SCALE, partial(_reveal, play))
        if state.rules.shuffle_every_check:
            deck.shuffle(play)


HANDLERS: Handlers = {AskOracle: _consult, DrawPrompt: _consult}
