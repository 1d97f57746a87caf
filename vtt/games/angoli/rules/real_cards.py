"""Reading what a master types for a draw from a physical deck."""

import re

from vtt.display import ACE, JACK, JOKER, KING, QUEEN, RANKS, SUIT_SIGNS, UNKNOWN_RANK, PlayingCard, Suit
from vtt.engine.errors import UserError
from vtt.games.angoli.model.commands import EnterCards, EnterResult
from vtt.platform.i18n import _, fold

# Fante, Donna and Re too. No letter is ever a suit: in Italian, Q is both queen and Quadri.
_LETTERS = {"j": JACK, "f": JACK, "q": QUEEN, "d": QUEEN, "k": KING, "r": KING, "a": ACE, "*": JOKER}
_WORDS = {"1": ACE, "joker": JOKER, "jolly": JOKER, **{str(rank): rank for rank in RANKS}}
_WORDS |= {"fante": JACK, "donna": QUEEN, "regina": QUEEN, "re": KING, "asso": ACE}
_WORDS |= {"jack": JACK, "queen": QUEEN, "king": KING, "ace": ACE}
_SUITS = {sign: suit for suit, sign in SUIT_SIGNS.items()}
_SUIT_WORDS = {"♥": "cuori|hearts?", "♦": "quadri|diamonds?", "♣": "fiori|clubs?", "♠": "picche|spades?"}
# No bare h: `5h` is how many people write the five of hearts.
_HITS = re.compile(r"(\d{1,3}) ?(hits?|colp[oi]|a segno|success[oi])")
_DAMAGE = re.compile(r"(\d{1,3}) ?(damage|dmg|dann[oi]|pf|hp)")
_CARD = re.compile(r"(10|[02-9jqkafdr*])([♥♦♣♠]?)")


def read_real_draw(typed: str, suit: Suit | None = None) -> EnterCards | EnterResult:
    """`5 4 10 7`, `5407`, `5 of spades`, `2 hits` or `3 damage`. `suit` is for cards that name none."""
    # Emoji keyboards follow a suit sign with an invisible selector.
    text = fold(re.sub("[\ufe0e\ufe0f]", "", typed))
    if hits := _HITS.fullmatch(text):
        return EnterResult(hits=int(hits[1]))
    if damage := _DAMAGE.fullmatch(text):
        return EnterResult(damage=int(damage[1]))
    for sign, words in _SUIT_WORDS.items():
        text = re.sub(rf" ?(?:(?:di|of) )?(?:{words})\b", sign, text)
    cards = [card for word in re.findall(r"[^\s,;]+", text) for card in _cards_in(word)]
    if not cards and suit:
        cards = [PlayingCard(UNKNOWN_RANK)]
    return EnterCards(tuple(PlayingCard(card.rank, card.suit or suit) for card in cards))


def _cards_in(word: str) -> list[PlayingCard]:
    bare = word.rstrip("".join(_SUITS))
    if bare in _WORDS or not bare:
        return [PlayingCard(_WORDS.get(bare, UNKNOWN_RANK), _SUITS.get(word[-1]))]
    found = _CARD.findall(word)
    if "".join(rank + sign for rank, sign in found) != word:
        advice = _("“{word}” is not a card. Type ranks such as 5 4 10 K, or “2 hits”, or “3 damage”.")
        raise UserError(advice.format(word=word))
    return [PlayingCard(_LETTERS.get(rank) or int(rank) or 10, _SUITS.get(sign)) for rank, sign in found]
