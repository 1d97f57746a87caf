"""Finds on loading whatever would strand a player halfway through an adventure."""

from collections import defaultdict
from collections.abc import Collection
from itertools import chain

from msgspec.structs import asdict

from vtt.engine.cards import BadField
from vtt.features.adventure.format import OUTCOMES, Choice, Gift, Scene, Story, fault_in
from vtt.features.adventure.skills import proofread_skills
from vtt.platform.i18n import _, localise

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
    ids: set[str] = set()
    for scene in story.scenes:
        if not scene.id.strip():
            raise fault_in(scene.title, "id", _("it is empty"))
        if scene.id in ids:
            raise fault_in(scene.title, "id", _("another scene has the id “{id}” too").format(id=scene.id))
        ids.add(scene.id)
    flags = {flag for scene in story.scenes for path in scene.paths() for flag in path.sets}
    for scene in story.scenes:
        try:
            _check_scene(scene, ids, flags, cards, gifts)
        except BadField as bad:
            raise fault_in(scene.title, bad.field, bad.problem) from None
    proofread_skills(story)
    _check_ways(story, _ways(story, heed_flags=False))
    _check_ways(story, _ways(story, heed_flags=True))


def _check_scene(
    scene: Scene, ids: set[str], flags: set[str], cards: Collection[str], gifts: Collection[str]
) -> None:
    if scene.ending and scene.choices:
        raise BadField("choices", _("an ending cannot have choices"))
    if not scene.ending and not scene.choices:
        raise BadField("choices", _("there is no way on: give it a choice, or make it an ending"))
    if len(scene.choices) > MOST_CHOICES:
        raise BadField("choices", _("there can be at most {limit} choices").format(limit=MOST_CHOICES))
    for number, choice in enumerate(scene.choices, start=1):
        try:
            _check_choice(choice, ids, flags)
        except BadField as bad:
            raise BadField(f"choices[{number}].{bad.field}", bad.problem) from None
    for gift in {scene.gives, *(path.gives for path in scene.paths())} - {Gift()}:
        for name, amount in asdict(gift).items():
            if amount and name not in gifts:
                raise BadField(
                    f"gives.{name}", _("this game has only: {names}").format(names=", ".join(gifts))
                )
    for field, card_id in scene.card_ids():
        if card_id not in cards:
            raise BadField(field, _("the pack has no card with the id “{id}”").format(id=card_id))


def _check_choice(choice: Choice, ids: set[str], flags: set[str]) -> None:
    if not localise(choice.text).strip():
        raise BadField("text", _("it is empty"))
    if choice.check and choice.fight:
        raise BadField("fight", _("a choice has a check or a fight, not both"))
    if choice.check and not choice.check.skill.strip():
        raise BadField("check.skill", _("it is empty"))
    if choice.fight and not choice.fight.against(1):
        raise BadField("fight.foes", _("a lone hero would have nobody to fight"))
    for outcome in OUTCOMES:
        if (getattr(choice, outcome) is not None) != (outcome in choice.outcomes):
            problem = _("this choice needs these links and no others: {links}")
            raise BadField(outcome, problem.format(links=", ".join(choice.outcomes)))
        if (target := choice.path(outcome).to) and target not in ids:
            raise BadField(outcome, _("a link leads to “{id}”, but no scene has that id").format(id=target))
    for field, wanted in (("needs", choice.needs), ("unless", choice.unless)):
        for flag in wanted:
            if flag not in flags:
                raise BadField(field, _("nothing sets the flag “{flag}”").format(flag=flag))


def _flags_that_matter(story: Story) -> dict[str, set[str]]:
    """For each scene, those that some choice asks about, there or further on."""
    matter = {
        scene.id: {flag for wants in scene.conditions() for flag in chain(*wants)} for scene in story.scenes
    }
    links = {(scene.id, path.to) for scene in story.scenes for path in scene.paths() if path.to}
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
    ways: dict[_Situation, list[_Situation]] = {}
    waiting: list[_Situation] = [(story.scenes[0].id, frozenset())]
    while waiting:
        if (here := waiting.pop()) in ways:
            continue
        if heed_flags and len(ways) > _MOST_SITUATIONS:
            return None
        scene, flags = scenes[here[0]], here[1]
        ways[here] = [
            (target, flags.union(raised) & matter[target])
            for index in (scene.open_choices(flags) if heed_flags else range(len(scene.choices)))
            for target, raised in exits[scene.id, index]
        ]
        waiting += ways[here]
    return ways


def _check_ways(story: Story, ways: dict[_Situation, list[_Situation]] | None) -> None:
    if ways is None:
        return
    reached = {scene_id for scene_id, _flags in ways}
    for scene in story.scenes:
        if scene.id not in reached:
            raise fault_in(scene.title, "id", _("no way leads here from the first scene"))
    endings = {scene.id for scene in story.scenes if scene.ending}
    sources = defaultdict(list)
    for here, following in ways.items():
        if not following and here[0] not in endings:
            problem = _("there is no way on: a player can arrive and find every choice closed")
            raise fault_in(story.scene(here[0]).title, "choices", problem)
        for there in following:
            sources[there].append(here)
    hopeful, fresh = set[_Situation](), {here for here in ways if here[0] in endings}
    while fresh:
        hopeful |= fresh
        fresh = {source for here in fresh for source in sources[here]} - hopeful
    for here in ways:
        if here not in hopeful:
            problem = _("a player can go round for ever and reach no ending")
            raise fault_in(story.scene(here[0]).title, "choices", problem)
