"""What can be wrong with a scheme, an antagonist and places, and where they can take a player."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from vtt.engine.cards import BadField
from vtt.engine.names import nearest, suggesting
from vtt.features.adventure.format import MOST_PLACES, MOST_SECRETS, Fight, Scene, Story, fault_in
from vtt.platform.i18n import _, localise


def other_ways(story: Story, scene: Scene) -> list[tuple[str, tuple[str, ...]]]:
    """Besides its choices: each scene that can follow it, with the flags that are set on the way."""
    ways = [(step.to or scene.id, step.sets) for step in story.scheme.steps]
    ways += [(scene.id, secret.sets) for secret in story.secrets]
    ways += [(story.scheme.overdue, ())] if story.scheme.overdue else []
    return ways + [(key, ()) for place in story.places if scene.spread for key in place.deck]


def unknown(field: str, name: str, known: Collection[str], problem: str = "") -> Iterator[BadField]:
    if name and name not in known:
        problem = (problem or _("nothing that fits here has the id “{id}”")).format(id=name)
        yield BadField(field, suggesting(problem, nearest(name, known)))


def broken_link(field: str, target: str, ids: Collection[str]) -> Iterator[BadField]:
    return unknown(field, target, ids, _("a link leads to “{id}”, but no scene has that id"))


def _scheme_faults(story: Story, ids: Collection[str]) -> Iterator[BadField]:
    steps, places = story.scheme.steps, [place.id for place in story.places]
    yield from broken_link("scheme.overdue", story.scheme.overdue, ids)
    if any(later.at <= earlier.at for earlier, later in pairwise(steps)):
        yield BadField("scheme.steps", _("each step must come later than the one before"))
    for number, step in enumerate(steps, start=1):
        yield from broken_link(f"scheme.steps[{number}].to", step.to, ids)
        if not localise(step.name).strip():
            yield BadField(f"scheme.steps[{number}].name", _("it is empty"))
        yield from unknown(f"scheme.steps[{number}].closes", step.closes, places)


def _place_faults(story: Story, ids: Collection[str]) -> Iterator[BadField]:
    if len(story.places) > MOST_PLACES:
        yield BadField("places", _("there can be at most {limit}").format(limit=MOST_PLACES))
    if story.places and not any(scene.spread for scene in story.scenes):
        yield BadField("places", _("no scene lays them out"))
    for number, place in enumerate(story.places, start=1):
        if not place.id or place.id in (one.id for one in story.places[: number - 1]):
            yield BadField(f"places[{number}].id", _("each place needs an id of its own"))
        if not place.deck:
            yield BadField(f"places[{number}].deck", _("it is empty"))
        for key in place.deck:
            yield from broken_link(f"places[{number}].deck", key or "?", ids)


def pressure_faults(story: Story) -> Iterator[BadField]:
    ids = {scene.id for scene in story.scenes}
    yield from _scheme_faults(story, ids)
    yield from _place_faults(story, ids)
    if story.antagonist and not (localise(story.antagonist.name).strip() and story.antagonist.card):
        yield BadField("antagonist", _("it needs a name, and a creature to fight as"))
    if len(story.secrets) > MOST_SECRETS:
        yield BadField("antagonist.secrets", _("there can be at most {limit}").format(limit=MOST_SECRETS))
    if any(later.clues < earlier.clues for earlier, later in pairwise(story.secrets)):
        yield BadField("antagonist.secrets", _("no secret can take fewer clues than the one before"))
    for scene in () if story.antagonist else story.scenes:
        if any(isinstance(fight, Fight) and fight.antagonist for fight in scene.fights().values()):
            yield fault_in(scene.title, "fight.antagonist", _("the adventure has no antagonist"))
