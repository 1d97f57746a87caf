"""Asking the oracle with a d20. The dice of the fight stay on the table as they lie."""

from vtt.engine.commands import Handlers
from vtt.features.oracle.model import AskOracle, DrawPrompt, Sign
from vtt.features.oracle.rules import Scale, consult, is_secret
from vtt.games.newreality.model.commands import ROLL
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import D20
from vtt.games.newreality.rules.play import Play

SCALE = Scale(
    tuple(range(1, D20 + 1)),
    {"sure": 18, "likely": 15, "even": 10, "unlikely": 5, "remote": 2},
    frozenset((7, 14)),
)


def possible(_state: State) -> list[Sign]:
    return list(SCALE.signs)


def _consult(play: Play, command: AskOracle | DrawPrompt) -> None:
    with play.secrecy(is_secret(play, command)):
        consult(play, command, SCALE, lambda: (play.face(ROLL), SCALE.signs))


HANDLERS: Handlers = {AskOracle: _consult, DrawPrompt: _consult}
