"""An adventure of this game, and how far a campaign has got in it."""

from collections.abc import Iterable
from functools import partial

from vtt.features.adventure.cards import AnyStoryCard
from vtt.features.adventure.checking import proofread
from vtt.features.adventure.format import Story
from vtt.features.adventure.linking import link_story
from vtt.features.adventure.progress import Journey
from vtt.features.maps.card import MapCard
from vtt.games.newreality.model.cards import Encounter, Foe, HazardCard, ItemCard
from vtt.games.newreality.model.skills import GROUPS, KEYS


class Adventure(Story, frozen=True, kw_only=True, tag="adventure"):
    # msgspec copies an empty default.
    cards: dict[str, Foe | ItemCard | HazardCard | Encounter | AnyStoryCard | MapCard] = {}  # noqa: RUF012

    gifts = ("hit_points", "items", "hours", "days")

    def game_skills(self) -> Iterable[str]:
        return (name for name, key in KEYS.items() if key not in GROUPS)

    def check(self) -> None:
        proofread(self, self.cards, self.gifts)


Progress = Journey[Adventure]
link = partial(link_story, kinds={"foes": ("creature", "npc"), "items": ("item",), "hazards": ("hazard",)})
