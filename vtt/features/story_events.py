"""The events that every game's log has besides its own, and their lines."""

from vtt.display import LogLine
from vtt.features.adventure.progress import AdventureEvent, adventure_line
from vtt.features.checks.model import CheckEnded, check_end_line
from vtt.features.maps.model import Mapped, map_line
from vtt.features.oracle.model import OracleEvent, oracle_line
from vtt.features.rewards.model import Rewarded, reward_line
from vtt.features.solo.options import SoloEvent, solo_line
from vtt.features.solo.tactics import Chose, choice_line
from vtt.features.stage.presenting import EveningEvent, evening_line
from vtt.features.stage.sessions import SessionEnded, session_end_line

StoryEvent = OracleEvent | AdventureEvent | CheckEnded | SessionEnded | Rewarded
SharedEvent = StoryEvent | SoloEvent | Chose | EveningEvent | Mapped


def shared_line(event: SharedEvent) -> LogLine:
    if isinstance(event, OracleEvent):
        return oracle_line(event)
    if isinstance(event, AdventureEvent):
        return adventure_line(event)
    if isinstance(event, CheckEnded):
        return check_end_line(event)
    if isinstance(event, SessionEnded):
        return session_end_line(event)
    if isinstance(event, Rewarded):
        return reward_line(event)
    if isinstance(event, Mapped):
        return map_line(event)
    if isinstance(event, EveningEvent):
        return evening_line(event)
    return choice_line(event) if isinstance(event, Chose) else solo_line(event)
