"""A case as a master runs it: its checks are ready to call, and what else may happen is in the notes."""

from collections.abc import Callable

from msgspec.structs import replace

from vtt.features.adventure import words
from vtt.features.adventure.format import Choice, Path, PreparedCheck, Scene, Scheme, Story
from vtt.features.cases.slots import paragraphs
from vtt.features.checks.model import Consequence
from vtt.platform.i18n import LANGUAGES, Text, joined, localise, speaking

# The name of the card with an id.
Namer = Callable[[str], Text]


def _told(path: Path, scheme: Scheme, name_of: Namer, heading: Text = "") -> Text:
    """With what it gives, which is the master's to hand out."""

    def version(code: str) -> str:
        with speaking(code):
            items = (localise(name_of(key), code) for key in path.gives.items)
            gives = ", ".join((*words.changes(path.gives, scheme), *items))
        told = joined(localise(heading, code), localise(path.text, code), by=": ")
        return f"{told} [{gives}]" if gives else told

    return {code: version(code) for code in LANGUAGES}


def _prepared(choice: Choice, scheme: Scheme, name_of: Namer) -> PreparedCheck:
    assert choice.check
    success, failure = (Consequence(_told(choice.path(one), scheme, name_of)) for one in choice.outcomes)
    return PreparedCheck(
        choice.text, choice.check.skill, choice.check.difficulty, success=success, failure=failure
    )


def _scene(scene: Scene, scheme: Scheme, name_of: Namer) -> Scene:
    # The same way out may be written twice, for before the scheme's last step and after it.
    ways = [one for n, one in enumerate(scene.choices) if all(one.text != c.text for c in scene.choices[:n])]
    notes = (_told(one.path(one.outcomes[0]), scheme, name_of, one.text) for one in ways if not one.check)
    fights = (replace(one, needs=(), unless=()) for one in ways if one.fight)
    return replace(
        scene,
        notes=paragraphs(*notes) if ways else "",
        checks=tuple(_prepared(one, scheme, name_of) for one in ways if one.check),
        choices=tuple(fights),
    )


def for_a_master(story: Story, name_of: Namer) -> Story:
    arrivals = {place.deck[0]: place.text for place in story.places}
    scenes = (
        replace(
            one,
            text=paragraphs(arrivals.get(one.id, ""), one.text),
            picture=one.picture or story.scenes[0].picture,
        )
        for one in story.scenes
    )
    return replace(story, master=True, scenes=tuple(_scene(one, story.scheme, name_of) for one in scenes))
