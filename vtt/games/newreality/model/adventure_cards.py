"""An adventure of this game, and how far a campaign has got in it."""

from collections.abc import Iterable
from functools import partial

from vtt.features.adventure.checking import proofread
from vtt.features.adventure.format import Story
from vtt.features.adventure.linking import link_story
from vtt.features.adventure.progress import Journey, pictures_of
from vtt.games.newreality.model.cards import Foe, HazardCard, ItemCard
from vtt.games.newreality.model.skills import GROUPS, KEYS


class Adventure(Story, frozen=True, kw_only=True, tag="adventure"):
    cards: dict[str, Foe | ItemCard | HazardCard] = {}  # noqa: RUF012 (msgspec copies an empty default)

    def game_skills(self) -> Iterable[str]:
        return (name for name, key in KEYS.items() if key not in GROUPS)

    def check(self) -> None:
        proofread(self, self.cards, ("hit_points", "items", "hours", "days"))


Progress = Journey[Adventure]
link = partial(link_story, kinds={"foes": ("creature", "npc"), "items": ("item",), "hazards": ("hazard",)})
pictures = pictures_of
