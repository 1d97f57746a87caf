"""What a campaign remembers of its adventures once they are put away."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.features.adventure.format import Ending, Story
from vtt.platform.i18n import Text

Fate = Literal["beaten", "escaped", "triumphed"]
# The id of the ending of a case in which its antagonist gets away.
ESCAPED = "escaped"


class Found(Struct, frozen=True, array_like=True):
    adventure: str
    scene: str


class Closed(Struct, frozen=True, array_like=True):
    """A case. Its parts go by their ids."""

    name: Text
    ending: Ending
    fate: Fate
    hook: str
    antagonist: str
    places: tuple[str, ...]


class Casebook(Struct, frozen=True, omit_defaults=True):
    # Those of written adventures.
    endings: tuple[Found, ...] = ()
    cases: tuple[Closed, ...] = ()
    # The scenes of cases, the longest ago first.
    read: tuple[str, ...] = ()

    def having_read(self, scene: str) -> "Casebook":
        return replace(self, read=(*(one for one in self.read if one != scene), scene))

    def having_ended(self, story: Story, scene: str, ending: Ending) -> "Casebook":
        if story.dealt is None:
            reached = [Found(story.id, scene)] * bool(story.scene(scene).ending)
            return replace(self, endings=tuple(dict.fromkeys((*self.endings, *reached))))
        fate: Fate = "triumphed" if ending == "defeat" else "escaped" if scene == ESCAPED else "beaten"
        places = tuple(place.id for place in story.places)
        closed = Closed(story.name, ending, fate, story.dealt.hook, story.dealt.antagonist, places)
        return replace(self, cases=(*self.cases, closed))
