"""Each game's part of the journal."""

from vtt.features.journal import GameChronicle
from vtt.games import ByGame


def _angoli() -> GameChronicle:
    from vtt.games.angoli.views import journal as chronicle

    return chronicle


def _new_reality() -> GameChronicle:
    from vtt.games.newreality.views import journal as chronicle

    return chronicle


CHRONICLES = ByGame(angoli=_angoli, newreality=_new_reality)
