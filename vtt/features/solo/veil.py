"""The third projection: the public view, the player's own controls, and the backs already earned."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from vtt.display import LogLine
from vtt.engine.events import Event, may_be_told, named_in
from vtt.features.solo.options import Solo
from vtt.features.solo.tactics import Chose
from vtt.features.story_events import StoryEvent


def involves_unknown(solo: Solo[Any], value: object) -> bool:
    return solo.veiled and not all(map(solo.knows, named_in(value)))


def recounted(
    solo: Solo[Any], event: Event, full: LogLine, outcome: Callable[[Any], LogLine | None]
) -> LogLine | None:
    """`outcome` tells an event without the numbers of the foes in it."""
    if solo.options.on and full.kind in ("aim", "aimed") and may_be_told(event):
        # It may overrule the choice that the line before explains.
        return replace(full, weight="minor")
    if not solo.veiled or isinstance(event, StoryEvent):
        return full
    if full.kind == "staged" or not may_be_told(event):
        return None
    if isinstance(event, Chose) or not involves_unknown(solo, event):
        return full
    # A quiet line only names a step for undo.
    return outcome(event) or (replace(full, detail="") if full.weight == "quiet" else None)
