"""What follows when everyone has made a check."""

from enum import Enum
from typing import Any

from vtt.engine.commands import Perform
from vtt.engine.play import BasePlay, require_room
from vtt.features.checks.model import LONGEST_ATTEMPT, Call, CheckEnded, Task
from vtt.platform.i18n import N_, localise


class Unfit(Enum):
    OWN_OPPONENT = N_("Nobody can be their own opponent.")
    NO_HORROR = N_("This game has no horror checks.")


def require_brief(task: Task) -> None:
    require_room(localise(task.attempt), LONGEST_ATTEMPT)


def conclude(play: BasePlay[Any, Any], perform: Perform, call: Call) -> None:
    """Of a secret check the master alone reads the outcome, and nothing is shown or given."""
    task, count = call.task, len(call.passed) + len(call.failed)
    outcome = task.success if call.succeeds else task.failure
    if count > 1 or (count and localise(outcome.text)):
        play.emit(CheckEnded(task.attempt, call.passed, count, outcome.text, secret=call.secret))
