"""What makes sense in a state with nothing typed and no card from the library, for random play."""

from typing import Any, NamedTuple

from tests.support.offers import angoli, newreality
from vtt.engine.commands import Command
from vtt.engine.errors import Refusal
from vtt.games import GAMES

_CANDIDATES = {"angoli": angoli.candidates, "newreality": newreality.candidates}


class Offer(NamedTuple):
    command: Command
    refusal: Refusal | None


def offers_in(system: str, state: Any) -> list[Offer]:
    def offer(command: Command) -> Offer:
        try:
            GAMES[system].apply(state, command)
        except Refusal as refusal:
            return Offer(command, refusal)
        return Offer(command, None)

    return [*map(offer, _CANDIDATES[system](state))]
