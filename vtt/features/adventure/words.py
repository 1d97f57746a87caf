"""What the Adventure tab says about choices, checks and gifts."""

from collections.abc import Iterator, Sequence
from typing import Any

from vtt.display import Seat
from vtt.engine.wording import percent
from vtt.features.adventure.format import Choice, Outcome, Story
from vtt.features.adventure.progress import Attempt, Journey, News, Step
from vtt.features.adventure.storyteller import Storyteller
from vtt.platform.i18n import N_, _, localise, ngettext, signed

OUTCOME_NAMES: dict[Outcome, str] = {
    "success": N_("Success"),
    "failure": N_("Failure"),
    "victory": N_("Victory"),
    "retreat": N_("Retreat"),
    "defeat": N_("Defeat"),
}


def extent(story: Story) -> str:
    endings = sum(bool(scene.ending) for scene in story.scenes)
    scenes = len(story.scenes) - endings
    return " · ".join(
        (
            ngettext("{count} scene", "{count} scenes", scenes).format(count=scenes),
            ngettext("{count} ending", "{count} endings", endings).format(count=endings),
        )
    )


def stakes(
    teller: Storyteller[Any, Any], state: Any, seats: Sequence[Seat], choice: Choice, hero: str
) -> str:
    """Of a fight it gives the names and no more: the rest is on the backs of the cards."""
    progress: Journey[Any] = state.adventure
    if choice.fight:
        foes = choice.fight.against(teller.party_size(state)).items()
        named = ((localise(progress.adventure.cards[card].name), count) for card, count in foes)
        listed = ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in named)
        return _("Fight: {foes}").format(foes=listed)
    if not (check := choice.check):
        return ""
    test = f"{teller.skill_name(check)} {check.difficulty}"
    if not (hero := hero or teller.likeliest(state, check)):
        return test
    name = next(seat.front.name for seat in seats if seat.key == hero)
    return f"{test} · {name} {percent(teller.chance(state, hero, check))}"


def attempt_words(teller: Storyteller[Any, Any], attempt: Attempt) -> tuple[str, str, str]:
    """Who tried what, the sum, and the verdict."""
    check, roll = attempt.check, signed(attempt.bonus)
    if attempt.die is not None:
        roll = f"{attempt.die} {roll[0]} {abs(attempt.bonus)} = {attempt.die + attempt.bonus}"
    sum_ = _("{roll} against {difficulty}").format(roll=roll, difficulty=check.difficulty)
    verdict = _(OUTCOME_NAMES["success" if attempt.success else "failure"])
    return f"{localise(attempt.hero)} · {teller.skill_name(check)}", sum_, verdict


def _gains(news: News) -> Iterator[str]:
    for gift in news.gifts:
        if gift.weeks:
            yield ngettext("{count} week passes", "{count} weeks pass", gift.weeks).format(count=gift.weeks)
        if gift.days:
            yield ngettext("{count} day passes", "{count} days pass", gift.days).format(count=gift.days)
        if gift.hours:
            yield ngettext("{count} hour passes", "{count} hours pass", gift.hours).format(count=gift.hours)
        changes = ((_("HP"), gift.hit_points), (_("Nerve"), gift.nerve), (_("Tokens"), gift.tokens))
        yield from (f"{name} {signed(amount)}" for name, amount in changes if amount)
    yield from (_("Gained: {item}").format(item=localise(item)) for item in news.items)


def gains(news: News) -> str:
    return " · ".join(_gains(news))


def step_words(step: Step) -> str:
    told = f"{localise(step.title)}: {localise(step.choice)}"
    return f"{told} · {_(OUTCOME_NAMES[step.outcome])}" if step.outcome in OUTCOME_NAMES else told


def seat_words(seat: Seat) -> str:
    meters = (f"{meter.label} {meter.value}/{meter.maximum}" for meter in seat.meters)
    purse = f"{_('Tokens')} {seat.tokens}" if seat.tokens else ""
    return f"{seat.front.name}: " + " · ".join(filter(None, (seat.status, *meters, purse)))
