"""Finds on loading whatever would strand a player halfway through an adventure."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from msgspec.structs import asdict

from vtt.engine.cards import BadField, Faults
from vtt.engine.names import nearest, suggesting
from vtt.features.adventure.format import (
    EVERY_GAMES_GIFTS,
    OUTCOMES,
    Choice,
    Gift,
    PreparedCheck,
    Scene,
    SchemeStep,
    Secret,
    Story,
    fault_in,
)
from vtt.features.adventure.pressure_checking import broken_link, other_ways, pressure_faults
from vtt.features.adventure.skills import skill_faults
from vtt.features.checks.model import LONGEST_ATTEMPT
from vtt.platform.i18n import Text, _, localise

# One for each number key.
MOST_CHOICES = 9
# Each flag can double the ways through. Past this many, the links alone are checked.
_MOST_SITUATIONS = 5000

# A scene, and the flags with which one stands in it.
_Situation = tuple[str, frozenset[str]]


def proofread(story: Story, cards: Collection[str], gifts: Collection[str]) -> None:
    """`gifts` are the fields of a `Gift` that the game has."""
    if not story.scenes:
        raise BadField("scenes", _("an adventure needs at least one scene"))
    led = story.needs_master
    turns: tuple[SchemeStep | Secret, ...] = (*story.scheme.steps, *story.secrets)
    ids, raised = {scene.id for scene in story.scenes}, {flag for turn in turns for flag in turn.sets}
    faults = Faults(scene_faults(story.scenes, ids, led=led, raised=raised))
    faults += pressure_faults(story)
    # A wrong link would make sound scenes look out of reach.
    linked = not faults
    faults += (placed_in(one.title, bad) for one in story.scenes for bad in _gift_faults(one, cards, gifts))
    faults += (bad for step in story.scheme.steps for bad in _unknown_gifts(step.gives, gifts, "scheme."))
    faults += skill_faults(story)
    if linked and not led:
        with faults.gathering():
            _check_ways(story, _ways(story, heed_flags=False))
            _check_ways(story, _ways(story, heed_flags=True))
    faults.raise_any()


def placed_in(scene: Text, bad: BadField) -> BadField:
    return fault_in(scene, bad.field or "scenes", bad.problem)


def scene_faults(
    scenes: Sequence[Scene],
    ids: set[str],
    *,
    whole: bool = True,
    led: bool = False,
    raised: Collection[str] = (),
) -> Iterator[BadField]:
    """Unless these are the `whole` story, any flag may be set elsewhere. If `led`, it has a master.

    The flags that are `raised` are set by its scheme and its secrets.
    """
    paths = (path for scene in scenes for path in scene.paths())
    flags = {*raised, *(flag for path in paths for flag in path.sets)} if whole else None
    seen: set[str] = set()
    for scene in scenes:
        if not scene.id.strip():
            yield fault_in(scene.title, "id", _("it is empty"))
        elif scene.id in seen:
            yield fault_in(scene.title, "id", _("another scene has the id “{id}” too").format(id=scene.id))
        seen.add(scene.id)
        if scene.ending and scene.choices:
            yield fault_in(scene.title, "choices", _("an ending cannot have choices"))
        if not (scene.ending or scene.choices or led):
            problem = _("there is no way on: give it a choice, or make it an ending")
            yield fault_in(scene.title, "choices", problem)
        if scene.choices and not led and all(choice.price for choice in scene.choices):
            problem = _("there is no way on: a player can arrive and find every choice closed")
            yield fault_in(scene.title, "choices", problem)
        if len(scene.choices) > MOST_CHOICES:
            problem = _("there can be at most {limit} choices").format(limit=MOST_CHOICES)
            yield fault_in(scene.title, "choices", problem)
        for number, choice in enumerate(scene.choices, start=1):
            for field, problem in _choice_faults(choice, ids, flags):
                yield fault_in(scene.title, f"choices[{number}].{field}", problem)
        for number, check in enumerate(scene.checks, start=1):
            for field, problem in _check_faults(check):
                yield fault_in(scene.title, f"checks[{number}].{field}", problem)
        if not isinstance(scene.encounter, str) and not scene.encounter.against(1):
            yield fault_in(scene.title, "encounter.foes", _("a lone hero would have nobody to fight"))


def _check_faults(check: PreparedCheck) -> Iterator[tuple[str, str]]:
    if not localise(check.attempt).strip():
        yield "attempt", _("it is empty")
    if len(localise(check.attempt)) > LONGEST_ATTEMPT:
        yield "attempt", _("it must be at most {limit} characters").format(limit=LONGEST_ATTEMPT)
    if check.horror and (check.skill or check.against):
        yield "horror", _("a horror check has no skill and no opponent")
    if not check.horror and not check.skill.strip():
        yield "skill", _("it is empty")


def _unknown_gifts(gift: Gift, gifts: Collection[str], field: str = "") -> Iterator[BadField]:
    for name, amount in asdict(gift).items():
        if amount and name not in (*gifts, *EVERY_GAMES_GIFTS):
            yield BadField(
                f"{field}gives.{name}", _("this game has only: {names}").format(names=", ".join(gifts))
            )


def _gift_faults(scene: Scene, cards: Collection[str], gifts: Collection[str]) -> Iterator[BadField]:
    for gift in {scene.gives, *(path.gives for path in scene.paths())} - {Gift()}:
        yield from _unknown_gifts(gift, gifts)
    for number, check in enumerate(scene.checks, start=1):
        if check.horror and "nerve" not in gifts:
            yield BadField(f"checks[{number}].horror", _("this game has no Nerve to lose: ask for a skill"))
    for field, card_id in scene.card_ids():
        if card_id not in cards:
            yield BadField(field, _("the pack has no card with the id or name “{id}”").format(id=card_id))


def _choice_faults(choice: Choice, ids: set[str], flags: set[str] | None) -> Iterator[tuple[str, str]]:
    if not localise(choice.text).strip():
        yield "text", _("it is empty")
    if choice.check and choice.fight:
        yield "fight", _("a choice has a check or a fight, not both")
    if choice.check and not choice.check.skill.strip():
        yield "check.skill", _("it is empty")
    if choice.fight and not (choice.fight.antagonist or choice.fight.against(1)):
        yield "fight.foes", _("a lone hero would have nobody to fight")
    if odd := [one for one in OUTCOMES if (getattr(choice, one) is not None) != (one in choice.outcomes)]:
        problem = _("this choice needs these links and no others: {links}")
        yield odd[0], problem.format(links=", ".join(choice.outcomes))
    for outcome in OUTCOMES:
        yield from ((outcome, bad.problem) for bad in broken_link(outcome, choice.path(outcome).to, ids))
    for field, wanted in (("needs", choice.needs), ("unless", choice.unless)):
        for flag in wanted:
            if flags is not None and flag not in flags:
                problem = _("nothing sets the flag “{flag}”").format(flag=flag)
                yield field, suggesting(problem, nearest(flag, flags))


def _flags_that_matter(story: Story) -> dict[str, set[str]]:
    """For each scene, those that some choice asks about, there or further on."""
    matter = {
        scene.id: {flag for wants in scene.conditions() for flag in chain(*wants)} for scene in story.scenes
    }
    links = {(scene.id, path.to) for scene in story.scenes for path in scene.paths() if path.to}
    links |= {(scene.id, target) for scene in story.scenes for target, _sets in other_ways(story, scene)}
    while behind := [(source, target) for source, target in links if not matter[target] <= matter[source]]:
        for source, target in behind:
            matter[source] |= matter[target]
    return matter


def _ways(story: Story, *, heed_flags: bool) -> dict[_Situation, list[_Situation]] | None:
    """Every situation that play can reach, with those that follow it. None if there are too many."""
    scenes = {scene.id: scene for scene in story.scenes}
    matter = _flags_that_matter(story) if heed_flags else defaultdict(set)
    exits = {
        (scene.id, index): [
            (choice.path(outcome).to or scene.id, scene.flags_from(index, outcome))
            for outcome in choice.outcomes
        ]
        for scene in story.scenes
        for index, choice in enumerate(scene.choices)
    }
    others = {scene.id: other_ways(story, scene) for scene in story.scenes}
    ways: dict[_Situation, list[_Situation]] = {}
    waiting: list[_Situation] = [(story.scenes[0].id, frozenset())]
    while waiting:
        if (here := waiting.pop()) in ways:
            continue
        if heed_flags and len(ways) > _MOST_SITUATIONS:
            return None
        scene, flags = scenes[here[0]], here[1]
        choices = scene.open_choices(flags) if heed_flags else range(len(scene.choices))
        onwards = [way for index in choices for way in exits[scene.id, index]]
        # A player who has no choice cannot make time pass, or find a clue.
        onwards += others[scene.id] if onwards else ()
        ways[here] = [(target, flags.union(raised) & matter[target]) for target, raised in onwards]
        waiting += ways[here]
    return ways


def _check_ways(story: Story, ways: dict[_Situation, list[_Situation]] | None) -> None:
    if ways is None:
        return
    reached = {scene_id for scene_id, _flags in ways}
    lost = (scene for scene in story.scenes if scene.id not in reached)
    faults = Faults(fault_in(one.title, "id", _("no way leads here from the first scene")) for one in lost)
    endings = {scene.id for scene in story.scenes if scene.ending}
    sources = defaultdict(list)
    for here, following in ways.items():
        if not following and here[0] not in endings:
            problem = _("there is no way on: a player can arrive and find every choice closed")
            faults.append(fault_in(story.scene(here[0]).title, "choices", problem))
        for there in following:
            sources[there].append(here)
    faults.raise_any()
    hopeful, fresh = set[_Situation](), {here for here in ways if here[0] in endings}
    while fresh:
        hopeful |= fresh
        fresh = {source for here in fresh for source in sources[here]} - hopeful
    for here in ways:
        if here not in hopeful:
            problem = _("a player can go round for ever and reach no ending")
            raise fault_in(story.scene(here[0]).title, "choices", problem)
