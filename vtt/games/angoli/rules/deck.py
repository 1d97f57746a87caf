"""The shared deck: every card is in the pile, in the discards or in one hand (AQ-1, AQ-7)."""

from collections.abc import Callable
from itertools import filterfalse

from vtt.display import JOKER, RANKS, SUITS, PlayingCard
from vtt.engine.play import require
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.events import Shuffled
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Draw, HouseRules, State
from vtt.games.angoli.rules.play import Play

STANDARD_DECK = tuple(PlayingCard(rank, suit) for suit in SUITS for rank in RANKS)
JOKERS = (PlayingCard(JOKER, "hearts"), PlayingCard(JOKER, "spades"))


def full_deck(rules: HouseRules) -> tuple[PlayingCard, ...]:
    return STANDARD_DECK if rules.specials == "off" else STANDARD_DECK + JOKERS


def held_cards(state: State) -> list[PlayingCard]:
    return [card for draw in state.agenda if not draw.physical for card in draw.hand]


def shuffle(play: Play, *, automatic: bool = True) -> None:
    """Gathers every card that is not in a hand."""
    state = play.state
    held = held_cards(state) + [card for draw in play.set_aside if not draw.physical for card in draw.hand]
    cards = full_deck(state.rules)
    state.pile, state.chance = state.chance.shuffled([c for c in cards if c not in held] if held else cards)
    state.discards = ()
    play.emit(Shuffled(automatic))


def shuffle_on_request(play: Play, _command: commands.Shuffle) -> None:
    shuffle(play, automatic=False)


def deal_into(
    play: Play, draw: Draw, count: int, counts: Callable[[PlayingCard], bool] | None = None
) -> tuple[PlayingCard, ...]:
    """Adds the next cards that count to the hand, discarding those that do not. With no test, all count."""
    state, had = play.state, len(draw.hand)
    while (lacking := had + count - len(draw.hand)) > 0:
        left = any(map(counts, state.pile + state.discards)) if counts else state.pile or state.discards
        require(left, Why.DECK_EMPTY)
        if not state.pile:
            shuffle(play)
        cards, state.pile = state.pile[:lacking], state.pile[lacking:]
        if counts:
            state.discards += tuple(filterfalse(counts, cards))
        draw.hand += tuple(filter(counts, cards))
    return draw.hand[had:]


def discard_hand(play: Play, draw: Draw, keep: int = 0) -> None:
    if not draw.physical:
        play.state.discards += draw.hand[keep:]
    draw.hand = draw.hand[:keep]


def close_draw(play: Play, draw: Draw) -> None:
    if draw.hand:
        discard_hand(play, draw)
    play.state.draws_closed += not (draw.secret or play.in_secret)
    play.state.agenda = tuple([other for other in play.state.agenda if other is not draw])
