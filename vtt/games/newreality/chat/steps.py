"""The steps of a paste. Each is tried on its own, so that the preview can go on past one that is refused."""

from collections.abc import Callable
from enum import Enum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.games.newreality.chat.posts import Post
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.state import State
from vtt.games.newreality.rules.play import Play
from vtt.games.newreality.rules.upkeep import settle
from vtt.platform.i18n import N_

Kind = Literal["roll", "deed", "mob", "answer"]
# Only "roll" and "refused" are played. A proposal that the rules do not allow is "moot", and stops nothing.
Status = Literal["roll", "refused", "moot", "dropped", "seen", "stranger", "unclear", "outcome"]


class ChatWhy(Enum):
    REPEATED = N_("This reads the same as the last roll applied. Untick it, unless it is a new roll.")
    TOO_MANY_LINES = N_("That text has {count} lines, and there is room for {limit}.")
    NO_POTION = N_("{who} has no potion.")
    FIGHT_DECIDED = N_("The fight is already decided.")


class Step(Struct, frozen=True, kw_only=True):
    """One row of the preview. A correction names it by its `key`."""

    key: str
    kind: Kind = "roll"
    status: Status = "roll"
    post: Post | None = None
    actor: str = ""
    command: c.Command | None = None
    # As things stood when its turn came.
    state: State | None = None
    events: tuple[e.AnyEvent, ...] = ()
    refusal: Refusal | None = None
    # It reads like an earlier roll, and is taken for a new one.
    again: bool = False

    @property
    def text(self) -> str:
        return self.post.line.text if self.post else ""

    @property
    def played(self) -> bool:
        return self.status in ("roll", "refused")


class Rehearsal:
    """Plays on past a refusal as if the master had waived it, and keeps the refusal in its step."""

    def __init__(self, state: State, command: c.Paste) -> None:
        self.play = Play(state)
        self.steps: list[Step] = []
        self._fixes = {fix.key: fix for fix in command.corrections}

    @property
    def state(self) -> State:
        return self.play.state

    def fix(self, key: str) -> c.Correction:
        return self._fixes.get(key, c.Correction(key))

    def attempt(self, step: Step, act: Callable[[Play], object], *, proposed: bool = False) -> None:
        before, refusal = self.state.working_copy(), None
        for force in (False,) if proposed else (False, True):
            trial = Play(before, force=force)
            try:
                act(trial)
                settle(trial)
            except Refusal as refused:
                refusal = refused
                continue
            self.play.state = trial.state
            self.play.events += trial.events
            step = replace(step, events=tuple(trial.events))
            break
        status: Status = "roll" if refusal is None else "moot" if proposed else "refused"
        self.steps.append(replace(step, status=status, state=before, refusal=refusal))

    def skip(self, step: Step, status: Status, refusal: Refusal | None = None) -> None:
        self.steps.append(replace(step, status=status, state=self.state.working_copy(), refusal=refusal))
