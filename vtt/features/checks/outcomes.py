"""What follows when everyone has made a check."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.commands import Command, Perform
from vtt.engine.events import Who
from vtt.engine.play import BasePlay, require_room
from vtt.features.adventure import running
from vtt.features.adventure.cards import PersonCard
from vtt.features.checks.model import LONGEST_ATTEMPT, Call, CheckEnded, Task
from vtt.features.stage.presenting import ShowProp, show_prop
from vtt.platform.i18n import N_, localise


class Unfit(Enum):
    OWN_OPPONENT = N_("Nobody can be their own opponent.")
    STILL_OPEN = N_("Finish the open check first.")
    NO_HORROR = N_("This game has no horror checks.")


def require_brief(task: Task) -> None:
    require_room(localise(task.attempt), LONGEST_ATTEMPT)


def rival_of(state: Any, task: Task) -> tuple[Who, Card] | None:
    """The scenario's person or creature who resists from off the table, if they have numbers for it."""
    cards = story.held_cards() if task.rival and (story := running.scenario_of(state)) else {}
    named = cards.get(task.rival)
    card = cards.get(named.fights_as) if isinstance(named, PersonCard) else named
    # The TV does not show them resisting, and the players may not know their name.
    return (Who(task.rival, named.name, "foe", hidden=True), card) if named and card else None


def conclude(
    play: BasePlay[Any, Any], perform: Perform, call: Call, give: Callable[[str, Any], Command]
) -> None:
    """Of a secret check the master alone reads the outcome, and nothing is shown or given.

    `give` is the game's command that gives a hero one of its own cards.
    """
    task, tried = call.task, call.passed + call.failed
    outcome = task.success if call.succeeds else task.failure
    text = localise(outcome.text)
    if len(tried) > 1 or (tried and text):
        play.emit(CheckEnded(task.attempt, call.passed, len(tried), outcome.text, secret=call.secret))
    if not tried or call.secret:
        return
    earners = (one.id for one in (call.passed if call.succeeds else call.failed) if play.state.find(one.id))
    hero = next(earners, "")
    for key in outcome.gives:
        if (card := running.hand_over(play, key, hero)) and hero:
            perform(play, give(hero, card))
    _show(play, outcome.gives, text)


def _show(play: BasePlay[Any, Any], found: Sequence[str], text: str) -> None:
    cards = story.held_cards() if found and (story := running.scenario_of(play.state)) else {}
    card = next((cards[key] for key in found if key in cards), None)
    if card and card.id != play.state.staging.held_up:
        show_prop(play, ShowProp(running.prop_of(card)))
    if text:
        staging = play.state.staging
        play.state.staging = replace(staging, scenery=replace(staging.scenery, text=text))
