"""The events that every game's log has besides its own, and their lines."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from vtt.display import LogLine
from vtt.engine.events import Event, may_be_told
from vtt.features.abilities.events import AbilityEvent, ability_line, public_ability_line
from vtt.features.adventure.progress import AdventureEvent, adventure_line
from vtt.features.checks.model import CheckEnded, check_end_line
from vtt.features.maps.model import Mapped, map_line
from vtt.features.oracle.model import OracleEvent, oracle_line
from vtt.features.rewards.model import Rewarded, reward_line
from vtt.features.solo.options import SoloNoted, solo_line
from vtt.features.solo.tactics import Chose, choice_line
from vtt.features.stage.events import Entered, FightBegan, RoundBegan, StageEvent, stage_line
from vtt.features.stage.presenting import EveningEvent, evening_line
from vtt.features.stage.sessions import SessionEnded, session_end_line

StoryEvent = OracleEvent | AdventureEvent | CheckEnded | SessionEnded | Rewarded
SharedEvent = StoryEvent | SoloNoted | Chose | EveningEvent | Mapped | StageEvent | AbilityEvent


_LINES: tuple[tuple[Any, Callable[[Any], LogLine]], ...] = (
    (StageEvent, stage_line),
    (AbilityEvent, ability_line),
    (OracleEvent, oracle_line),
    (AdventureEvent, adventure_line),
    (CheckEnded, check_end_line),
    (SessionEnded, session_end_line),
    (Rewarded, reward_line),
    (Mapped, map_line),
    (EveningEvent, evening_line),
    (Chose, choice_line),
    (SoloNoted, solo_line),
)


def shared_line(event: SharedEvent) -> LogLine:
    return next(line_of(event) for kinds, line_of in _LINES if isinstance(event, kinds))


def public_line(event: Event, own: Callable[[Any], LogLine | None]) -> LogLine | None:
    """What players may read of an event, by an allow-list. `own` is the game's, for all the rest."""
    if not may_be_told(event):
        return None
    if isinstance(event, AbilityEvent):
        return public_ability_line(event)
    if isinstance(event, FightBegan):
        return replace(stage_line(event), detail="")
    return shared_line(event) if isinstance(event, StoryEvent | Entered | RoundBegan) else own(event)
