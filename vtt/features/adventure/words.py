"""What the Adventure tab says about choices, checks and gifts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from vtt.display import Seat
from vtt.engine.cards import Card
from vtt.engine.wording import percent
from vtt.features.adventure.format import Choice, Gift, Outcome, Path, Scheme, Story
from vtt.features.adventure.progress import ENDING_NAMES, Attempt, Journey, News, Step
from vtt.features.adventure.storyteller import Storyteller
from vtt.platform.i18n import N_, _, joined, localise, ngettext, signed
from vtt.platform.short_names import abridgements, short_names

OUTCOME_NAMES: dict[Outcome, str] = {
    "success": N_("Success"),
    "failure": N_("Failure"),
    "victory": N_("Victory"),
    "retreat": N_("Retreat"),
    "defeat": N_("Defeat"),
}
EFFECT_NAMES = {
    "tougher": N_("Tougher"),
    "fiercer": N_("Fiercer"),
    "guarded": N_("Better guarded"),
    "watchful": N_("Checks are harder"),
    "frail": N_("Frailer"),
    "slow": N_("Slower to strike"),
    "open": N_("Easier to hit"),
    "alone": N_("Left with no help"),
}
_BY_DAYS = Scheme()


def extent(story: Story) -> str:
    endings = sum(bool(scene.ending) for scene in story.scenes)
    scenes = len(story.scenes) - endings
    return joined(
        ngettext("{count} scene", "{count} scenes", scenes).format(count=scenes),
        ngettext("{count} ending", "{count} endings", endings).format(count=endings),
    )


def foes_listed(foes: Iterable[tuple[Card, int]]) -> str:
    return ", ".join(localise(card.name) + f" ×{count}" * (count > 1) for card, count in foes)


def called(seats: Sequence[Seat]) -> dict[str, str]:
    """Their short names, by key."""
    names = short_names([(seat.front.name, seat.short_name) for seat in seats])
    return {seat.key: name for seat, name in zip(seats, names, strict=True)}


def _test(teller: Storyteller[Any, Any], state: Any, seats: Sequence[Seat], choice: Choice, hero: str) -> str:
    """Of a fight it gives the names and no more: the rest is on the backs of the cards."""
    progress: Journey[Any] = state.adventure
    if choice.fight:
        foes = teller.foes(state, progress.adventure, choice.fight, progress.chase)
        return _("Fight: {foes}").format(foes=foes_listed(foes))
    if not (check := teller.check_of(progress, choice)):
        return ""
    test = f"{teller.skill_name(check)} {check.difficulty}"
    if not (hero := hero or teller.likeliest(state, check)):
        return test
    return f"{test} · {called(seats)[hero]} {percent(teller.chance(state, hero, check))}"


def prospect_of(story: Story, path: Path) -> str:
    ending = story.scene(path.to).ending if path.to else ""
    if ending:
        return _(ENDING_NAMES[ending]).lower()
    items = (localise(story.held_cards()[item].name) for item in path.gives.items)
    return ", ".join((*changes(path.gives, story.scheme), *items))


def stakes(
    teller: Storyteller[Any, Any], state: Any, seats: Sequence[Seat], choice: Choice, hero: str
) -> str:
    """Among places, a choice says what it may bring. Elsewhere, only the time that it takes."""
    story: Story = state.adventure.adventure
    told = [_test(teller, state, seats, choice, hero)]
    for outcome in choice.outcomes[:1] if choice.fight else choice.outcomes:
        path = choice.path(outcome)
        if choice.fight and choice.fight.antagonist:
            break
        if story.places and (prospect := prospect_of(story, path)):
            told.append(prospect if outcome == "then" else f"{_(OUTCOME_NAMES[outcome])}: {prospect}")
        elif story.scheme.steps and outcome == "then":
            told += changes(Gift(hours=path.gives.hours, time=path.gives.time), story.scheme)
    return joined(*told)


def attempt_words(
    teller: Storyteller[Any, Any], seats: Sequence[Seat], attempt: Attempt
) -> tuple[str, str, str]:
    """What was tried and by whom, the sum of the die or the best card, and the verdict."""
    check, roll = attempt.check, signed(attempt.bonus)
    if attempt.die is not None:
        roll = f"{attempt.die} {roll[0]} {abs(attempt.bonus)} = {attempt.die + attempt.bonus}"
    elif attempt.cards:
        roll = f"{max(attempt.cards, key=lambda card: card.rank)} {roll[0]} {abs(attempt.bonus)}"
    sum_ = _("{roll} against {difficulty}").format(roll=roll, difficulty=check.difficulty)
    verdict = _(OUTCOME_NAMES["success" if attempt.success else "failure"])
    whole = localise(attempt.hero)
    hero = abridgements([(seat.front.name, seat.short_name) for seat in seats]).get(whole, whole)
    return f"{teller.skill_name(check)} · {hero}", sum_, verdict


def span(marks: int, scheme: Scheme) -> str:
    days, hours = divmod(marks * scheme.hours, 24)
    if hours:
        return ngettext("{count} hour", "{count} hours", hours + 24 * days).format(count=hours + 24 * days)
    return ngettext("{count} day", "{count} days", days).format(count=days)


def clues(count: int) -> str:
    return ngettext("{count} clue", "{count} clues", count).format(count=count)


def effect_name(effect: str) -> str:
    return _(EFFECT_NAMES[effect]) if effect else ""


def changes(gift: Gift, scheme: Scheme) -> Iterator[str]:
    """All but its items."""
    amounts = (
        (_("Clues"), gift.clues),
        (_("Favours"), gift.favours),
        (_("HP"), gift.hit_points),
        (_("Nerve"), gift.nerve),
        (_("Tokens"), gift.tokens),
    )
    yield from (f"{name} {signed(amount)}" for name, amount in amounts if amount)
    marked = divmod(max(0, gift.time) * scheme.hours, 24)
    weeks, days, hours = gift.weeks, gift.days + marked[0], gift.hours + marked[1]
    if weeks:
        yield ngettext("{count} week passes", "{count} weeks pass", weeks).format(count=weeks)
    if days:
        yield ngettext("{count} day passes", "{count} days pass", days).format(count=days)
    if hours:
        yield ngettext("{count} hour passes", "{count} hours pass", hours).format(count=hours)
    if gift.time < 0:
        yield _("the scheme loses {time}").format(time=span(-gift.time, scheme))


def gains(news: News, scheme: Scheme = _BY_DAYS) -> str:
    items = (_("Gained: {item}").format(item=localise(item)) for item in news.items)
    return " · ".join((*(told for gift in news.gifts for told in changes(gift, scheme)), *items))


def step_words(step: Step) -> str:
    told = f"{localise(step.title)}: {localise(step.choice)}"
    return f"{told} · {_(OUTCOME_NAMES[step.outcome])}" if step.outcome in OUTCOME_NAMES else told


def seat_words(seat: Seat, name: str) -> str:
    meters = (f"{meter.label} {meter.value}/{meter.maximum}" for meter in seat.meters)
    purse = f"{_('Tokens')} {seat.tokens}" if seat.tokens else ""
    return f"{name}: " + joined(seat.status, *meters, purse)
