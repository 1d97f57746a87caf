"""What time and clues do: a scheme's steps, an antagonist's secrets, and the places that open or close."""

from typing import Literal

from msgspec.structs import replace

from vtt.features.adventure.chase import Chase
from vtt.features.adventure.format import Gift, Place, SchemeStep, Secret, Story

Standing = Literal["face_down", "open", "done", "lost"]


def counted(chase: Chase, gift: Gift) -> Chase:
    return replace(
        chase,
        time=max(0, chase.time + gift.time),
        clues=max(0, chase.clues + gift.clues),
        favours=max(0, chase.favours + gift.favours),
    )


def time_passed(story: Story, chase: Chase, hour: int) -> int:
    """By the calendar, since it was last counted."""
    return max(0, hour - chase.clock) // story.scheme.hours if story.scheme.steps else 0


def up_to(story: Story, chase: Chase, hour: int) -> Chase:
    passed = time_passed(story, chase, hour)
    return replace(
        chase, time=chase.time + passed, clock=min(hour, chase.clock + passed * story.scheme.hours)
    )


def steps_due(story: Story, chase: Chase) -> list[SchemeStep]:
    return [step for step in story.scheme.steps[chase.steps :] if step.at <= chase.time]


def overdue(story: Story, chase: Chase) -> bool:
    """The last step always leaves one chance, however far past it time has run."""
    steps = story.scheme.steps
    return bool(story.scheme.overdue and steps) and chase.steps >= len(steps) and chase.time > steps[-1].at


def having_stepped(story: Story, chase: Chase) -> Chase:
    due = steps_due(story, chase)
    time = min(chase.time, story.scheme.steps[-1].at) if due else chase.time
    return replace(chase, steps=chase.steps + len(due), time=time)


def secrets_due(story: Story, chase: Chase) -> list[Secret]:
    return [one for one in story.secrets[chase.secrets :] if one.clues <= chase.clues]


def effects(story: Story, chase: Chase) -> list[str]:
    in_force: tuple[SchemeStep | Secret, ...] = (
        *story.scheme.steps[: chase.steps],
        *story.secrets[: chase.secrets],
    )
    return [one.effect for one in in_force if one.effect]


def left_in(place: Place, chase: Chase) -> list[str]:
    return [scene for scene in place.deck if place.finale or scene not in chase.drawn]


def standing(story: Story, chase: Chase, place: Place) -> Standing:
    if any(step.closes == place.id for step in story.scheme.steps[: chase.steps]):
        return "lost"
    if chase.clues < place.clues and not set(place.deck) & set(chase.drawn):
        return "face_down"
    return "open" if left_in(place, chase) else "done"


def fare(chase: Chase, place: Place) -> int:
    """The time that a draw from its deck takes."""
    return int(chase.here != place.id and not place.finale)
