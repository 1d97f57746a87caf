"""For a master who runs a case: counting time and clues, and what there is to read out because of them."""

from collections.abc import Iterator

from vtt.engine.actions import Action
from vtt.features.adventure import pressure, words
from vtt.features.adventure.format import Scene, Story
from vtt.features.adventure.running import MarkChase
from vtt.features.stage.props import Running
from vtt.platform.i18n import _, joined, localise


def counters(story: Story, running: Running) -> Iterator[tuple[Action, str]]:
    """Each with how it stands. Undo takes one back."""
    chase, steps = running.chase, story.scheme.steps
    if steps and chase.time < steps[-1].at:
        coming = next(step for step in steps if step.at > chase.time)
        label = _("Time passes: {time}").format(time=words.span(1, story.scheme))
        detail = f"{chase.time}/{steps[-1].at} · {localise(coming.name)} ({coming.at})"
        yield Action(label, MarkChase(chase.time + 1, chase.clues)), detail
    if story.secrets or story.places:
        wanted = "".join(f"/{secret.clues}" for secret in story.secrets[chase.secrets :][:1])
        yield Action(_("A clue is found"), MarkChase(chase.time, chase.clues + 1)), f"{chase.clues}{wanted}"


def draws(story: Story, scene: Scene, running: Running) -> Iterator[tuple[str, str, str]]:
    """Where the party can go from a scene: a scene's id, what to call it, and a word on it."""
    chase = running.chase
    for step in story.scheme.steps[: chase.steps][-1:]:
        if step.to and step.to != scene.id:
            yield step.to, localise(story.scene(step.to).title), localise(step.name)
    if not scene.spread:
        back = (one for one in story.scenes if one.spread and not scene.ending)
        yield from ((one.id, localise(one.title), "") for one in back)
        return
    for place in story.places:
        left = [key for key in place.deck if place.finale or key not in running.played]
        if left and pressure.standing(story, chase, place) == "open":
            yield left[0], localise(place.name), localise(place.text)


def news(story: Story, running: Running) -> list[str]:
    """The latest step and the latest secret."""
    chase, told = running.chase, []
    for step in story.scheme.steps[: chase.steps][-1:]:
        effects = (words.effect_name(step.effect), *words.changes(step.gives, story.scheme))
        heading = joined(localise(step.name), *effects)
        told.append(f"{heading}: {localise(step.text)}")
    for secret in story.secrets[: chase.secrets][-1:]:
        heading = joined(_("A secret comes out"), words.effect_name(secret.effect))
        told.append(f"{heading}: {localise(secret.text or secret.line)}")
    return told
