"""The games, by the id that campaigns, packs and the command line use."""

from typing import Any

from vtt.core.system import RuleSystem
from vtt.systems.angoli.system import AngoliOscuri
from vtt.systems.newreality.system import NewReality

AnySystem = RuleSystem[Any, Any, Any]

_GAMES: tuple[AnySystem, ...] = (AngoliOscuri(), NewReality())
SYSTEMS: dict[str, AnySystem] = {system.id: system for system in _GAMES}
