"""Each game's part of the journal."""

from vtt.core.chronicle import GameChronicle
from vtt.systems.angoli import chronicle as angoli
from vtt.systems.newreality import chronicle as newreality

CHRONICLES: dict[str, GameChronicle] = {"angoli": angoli, "newreality": newreality}
