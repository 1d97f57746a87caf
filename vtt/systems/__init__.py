"""The games, by the id that campaigns, packs and the command line use."""

from typing import Any

from vtt.core.system import RuleSystem
from vtt.systems.angoli.system import AngoliOscuri

AnySystem = RuleSystem[Any, Any, Any]

SYSTEMS: dict[str, AnySystem] = {system.id: system for system in (AngoliOscuri(),)}
