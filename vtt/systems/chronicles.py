"""Each game's part of the journal."""

from vtt.core.chronicle import GameChronicle
from vtt.systems import ByGame


def _angoli() -> GameChronicle:
    from vtt.systems.angoli import chronicle

    return chronicle


def _new_reality() -> GameChronicle:
    from vtt.systems.newreality import chronicle

    return chronicle


CHRONICLES = ByGame(angoli=_angoli, newreality=_new_reality)
