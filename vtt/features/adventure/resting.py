"""The offer of a rest, which says what it would cost an adventure under way."""

from contextlib import suppress
from typing import Any

from vtt.engine.actions import Action
from vtt.engine.errors import Refusal
from vtt.features.adventure import pressure
from vtt.features.solo.options import RestUntilHealed
from vtt.platform.i18n import _


def rest_action(at: Any, key: str = "") -> Action:
    """`at` is a viewpoint with its game."""
    label, before = _("Rest until healed"), at.state.adventure
    if before and before.adventure.scheme.steps and not before.ending:
        with suppress(Refusal):
            rested = at.game.apply(at.state, RestUntilHealed())[0]
            story, hour = before.adventure, at.game.storyteller.hour(rested)
            late = pressure.up_to(story, before.chase, hour).time >= story.scheme.steps[-1].at
            label = _("Rest, and run out of time") if late else _("Rest, while the scheme goes on")
    return Action(label, RestUntilHealed(), key)
