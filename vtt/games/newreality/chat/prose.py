"""What a player's own words propose: a talent, targets, a defence, metres or a potion."""

import re
from collections.abc import Iterator

from msgspec import Struct

from vtt.games.newreality.chat.naming import Names, as_typed
from vtt.games.newreality.chat.posts import SPEECH
from vtt.games.newreality.model.cards import ItemCard, Power
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import moves

_NUMERALS = (
    "un due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici",
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
)
_NUMBERS = {word: number for words in _NUMERALS for number, word in enumerate(words.split(), start=1)}
_METRES = re.compile(
    r"\b(?:avanz|arretr|indietregg|corr[eo]|scatt|spost|muov|percorr|avvicin|allontan|balz|salt|cammin|copr"
    r"|caric|mov|run|walk|step|dash|advanc|charg)[^.;!?]{0,60}?"
    rf"(?<!\ba )(?<!\bda )(?<!\bentro )(?<![\d,])\b(\d{{1,3}}|{'|'.join(_NUMBERS)})"
    r" ?(?:m|mt|metr[io]|metres?|meters?)\b"
)
DRINKS = re.compile(r"\b(?:bev|ber[el]|ingoi|tracann|trangug|sorseggi|manda giu|drink|quaff)")
_USES = re.compile(rf"{DRINKS.pattern}|\b(?:us[aeo]|utilizz|inietta|somministra|lanci)")
_ATTACKS = re.compile(
    r"\b(?:attacc(?:a|o|are|ando)|colp|fendente|affond|scocc|spar[aoe]|scagli|mira|punta|attacks?|strik|shoot)"
)
_DEFENCES = re.compile(r"\b(?:(?P<parry>par(?:a|o|are|ando|ata|arlo|ry|ries))|schiv\w+|scarta\w*|dodg\w+)\b")
_DENIED = re.compile(r"\b(?:non|senza|not|without)\b(?: \S+){0,4} ?$")
_ANY_POTION = ("pozione", "potion")


class Deed(Struct, frozen=True):
    """Something told that takes no die. `words` are those that name it."""

    words: str
    metres: int = 0


def _powers(actor: Actor) -> Iterator[tuple[Move, Power]]:
    return ((move, card) for move in moves.all_moves(actor) if (card := moves.power_of(actor, move)))


def _is_potion(card: Power) -> bool:
    return isinstance(card, ItemCard) and card.potion


def named_powers(actor: Actor) -> Names[Move | None]:
    """A potion with no further name is the first in the bag, if there is one."""
    potion = next((move for move, card in _powers(actor) if _is_potion(card)), None)
    own = {name: move for move, card in _powers(actor) for name in as_typed(card.name)}
    return Names({**dict.fromkeys(_ANY_POTION, potion), **own})


def _meant(found: re.Match[str]) -> bool:
    return not _DENIED.search(re.split(r"[.,;!?]", found.string[: found.start()][-60:])[-1])


def attack_in(state: State, actor: Actor, words: str) -> Move | None:
    """The last talent or item named that takes a die."""
    named = [move for found, move in named_powers(actor).mentions(words) if move and _meant(found)]
    return next((move for move in reversed(named) if moves.needs_die(state, actor, move)), None)


def deeds_in(state: State, actor: Actor, words: str) -> Iterator[Deed]:
    """A talent's name may be shouted, but what is only said is neither walked nor drunk."""
    done = SPEECH.sub(lambda found: " " * len(found[0]), words)
    steps = [found[1] for found in _METRES.finditer(done) if _meant(found)]
    if metres := sum(_NUMBERS.get(step) or int(step) for step in steps):
        yield Deed("", metres)
    told: dict[Move | None, str] = {}
    for found, move in named_powers(actor).mentions(words):
        used: object = done[found.start()] != " " and _USES.search(
            done[max(0, found.start() - 60) : found.end() + 60]
        )
        if move and move.talent is not None:
            # One word may be just a word: "perde la concentrazione".
            used = " " in found[0] or not re.search(
                r"\b(?:l[aeo]|il|di|una?|su[ao]|con|the) $", words[: found.start()]
            )
        if used and _meant(found) and not (move and moves.needs_die(state, actor, move)):
            told.setdefault(move, found[0])
    yield from map(Deed, told.values())


def defence_in(words: str) -> str:
    named = {"parry" if found["parry"] else "dodge" for found in _DEFENCES.finditer(words) if _meant(found)}
    return named.pop() if len(named) == 1 else ""


def aimed_at(names: Names[tuple[str, ...]], actor: Actor, words: str, suitable: list[str]) -> list[list[str]]:
    """For each name, those whom it may mean. Names after the attack's own words come before any other."""
    words = SPEECH.sub(" ", words)
    named = [
        (found.start(), among)
        for found, ids in names.mentions(words)
        if (among := [key for key in ids if key in suitable])
    ]
    cues = [*_ATTACKS.finditer(words), *named_powers(actor).pattern.finditer(words)]
    cue = max((found.start() for found in cues if named and found.start() < named[-1][0]), default=None)
    return [among for start, among in (named if cue is not None else named[::-1]) if start > (cue or -1)]
