"""An adventure of this game, and how far a campaign has got in it."""

from collections.abc import Iterable
from functools import partial

from vtt.features.adventure.cards import AnyStoryCard
from vtt.features.adventure.checking import proofread
from vtt.features.adventure.format import Story
from vtt.features.adventure.linking import link_story
from vtt.features.adventure.progress import Journey
from vtt.features.maps.card import MapCard
from vtt.games.angoli.model.cards import CreatureCard, Encounter, Treasure
from vtt.games.angoli.model.skills import SKILL_SPELLINGS, SUIT_SPELLINGS


class Adventure(Story, frozen=True, kw_only=True, tag="adventure"):
    # msgspec copies an empty default.
    cards: dict[str, CreatureCard | Treasure | Encounter | AnyStoryCard | MapCard] = {}  # noqa: RUF012

    gifts = ("hit_points", "nerve", "tokens", "items", "weeks")

    def game_skills(self) -> Iterable[str]:
        return (*SKILL_SPELLINGS, *SUIT_SPELLINGS)

    def check(self) -> None:
        proofread(self, self.cards, self.gifts)


Progress = Journey[Adventure]
link = partial(link_story, kinds={"foes": ("creature",), "items": ("item", "spell")})
