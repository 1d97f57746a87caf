"""The turns of a story that time and clues bring about, played on an adventure under way."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from vtt.engine.play import BasePlay
from vtt.features.adventure import pressure
from vtt.features.adventure.chase import Chase
from vtt.features.adventure.finale import antagonist_card
from vtt.features.adventure.format import SchemeStep, Secret, Story
from vtt.features.adventure.progress import Journey, Narrated, Turn
from vtt.features.solo import lore


def _tell(play: BasePlay[Any, Any], turns: Sequence[SchemeStep | Secret], chase: Chase) -> None:
    progress: Journey[Any] = play.state.adventure
    flags = tuple(dict.fromkeys((*progress.flags, *(flag for turn in turns for flag in turn.sets))))
    play.state.adventure = replace(progress, chase=chase, flags=flags)
    for turn in turns:
        play.emit(Narrated(turn.text or (turn.line if isinstance(turn, Secret) else turn.name)))


def take_steps(play: BasePlay[Any, Any]) -> tuple[list[SchemeStep], str]:
    """Those that are due, and the id of the scene that breaks in, if any."""
    story, chase = play.state.adventure.adventure, play.state.adventure.chase
    if pressure.overdue(story, chase):
        return [], story.scheme.overdue
    steps = pressure.steps_due(story, chase)
    _tell(play, steps, pressure.having_stepped(story, chase))
    return steps, next((step.to for step in reversed(steps) if step.to), "")


def lines_learnt(story: Story, secrets: int) -> tuple[str, ...]:
    """Of the creature's own back: its weaknesses come second, its defence third, and all with the last."""
    card = antagonist_card(story)
    if secrets == len(story.secrets):
        return lore.lines_of(card)
    groups = ((lore.DESCRIPTION,), lore.weaknesses_of(card), (lore.DEFENCE,))
    return tuple(line for group in groups[:secrets] for line in group)


def learn_secrets(play: BasePlay[Any, Any]) -> None:
    story, chase = play.state.adventure.adventure, play.state.adventure.chase
    if secrets := pressure.secrets_due(story, chase):
        known = chase.secrets + len(secrets)
        _tell(play, secrets, replace(chase, secrets=known))
        lore.learn(play.state, antagonist_card(story), lines_learnt(story, known))


def between(story: Story, before: Chase, after: Chase) -> tuple[Turn, ...]:
    def face_down(chase: Chase) -> set[int]:
        return {
            n for n, one in enumerate(story.places) if pressure.standing(story, chase, one) == "face_down"
        }

    opened = (n for n in face_down(before) if pressure.standing(story, after, story.places[n]) == "open")
    return (
        *(Turn("secret", index) for index in range(before.secrets, after.secrets)),
        *(Turn("place", index) for index in sorted(opened)),
        *(Turn("step", index) for index in range(before.steps, after.steps)),
    )
