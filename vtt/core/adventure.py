"""An adventure: linked scenes with choices, checks and fights."""

from vtt.core.events import Event, kind_of
from vtt.display import LogLine
from vtt.i18n import Text, localise


class SceneEntered(Event, frozen=True, tag="scene"):
    title: Text


AdventureEvent = SceneEntered


def adventure_line(event: AdventureEvent) -> LogLine:
    return LogLine(kind_of(event), localise(event.title))
