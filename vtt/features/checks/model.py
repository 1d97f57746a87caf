"""What a check is for, and the line that closes it."""

from typing import Annotated

from msgspec import Meta, Struct

from vtt.display import LogLine, PlayingCard
from vtt.engine.card_fields import Part
from vtt.engine.events import Event, Who, kind_of
from vtt.platform.i18n import Text, _, listed, localise

LONGEST_ATTEMPT = 120


class Consequence(Part, frozen=True, omit_defaults=True):
    text: Text = ""
    # The ids of the scenario's cards.
    gives: tuple[str, ...] = ()


class Horror(Part, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=12)] = 2
    modifier: Annotated[int, Meta(ge=-99, le=99)] = 0
    damage: Annotated[int, Meta(ge=0, le=99)] = 1


class Task(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # What is tried or, in a horror check, what is seen.
    attempt: Text = ""
    # A skill, or what a game tests without one: a suit or a statistic.
    skill: str = ""
    difficulty: int = 8
    # It is meant for everyone, which is then the first choice offered.
    group: bool = False
    secret: bool = False
    # Whoever resists, in place of the difficulty, and with what if not the same skill.
    opponent: str = ""
    # Or the key of one of the scenario's cards, who need not be on the table.
    rival: str = ""
    opposed_by: str = ""
    horror: Horror | None = None
    success: Consequence = Consequence()
    failure: Consequence = Consequence()


class Call(Struct, frozen=True):
    """A check, with how it has gone so far for those who make it."""

    task: Task
    number: int = 0
    passed: tuple[Who, ...] = ()
    failed: tuple[Who, ...] = ()
    secret: bool = False
    # The best card of whoever has resisted in the open.
    rival: PlayingCard | None = None

    @property
    def succeeds(self) -> bool:
        """One who finds the key is enough, and so is one who screams."""
        return not self.failed if self.task.horror else bool(self.passed)


class CheckEnded(Event, frozen=True, tag="check_end"):
    attempt: Text
    passed: tuple[Who, ...]
    count: int
    text: Text = ""


def attempt_words(attempt: Text, skill: str) -> str:
    """`Force the door (Mechanics)`"""
    return f"{localise(attempt)} ({skill})" if localise(attempt) else skill


def tally_words(passed: int, count: int) -> str:
    return _("{passed} of {count} succeed").format(passed=passed, count=count)


def check_end_line(event: CheckEnded) -> LogLine:
    kind, text = kind_of(event), localise(event.text)
    if event.count == 1:
        return LogLine(kind, text)
    tally = tally_words(len(event.passed), event.count)
    if event.passed:
        tally += f" ({listed(event.passed)})"
    return LogLine(kind, f"{localise(event.attempt) or _('Group check')}: {tally}", text)
