"""People, clues and handouts: the cards of an evening that do not fight. They are the same in every game."""

from typing import Literal

from vtt.engine.cards import Card
from vtt.platform.i18n import N_, Text

Style = Literal["letter", "telegram", "cutting"]


class StoryCard(Card, frozen=True, kw_only=True):
    # On the back, for the master alone.
    secret: Text = ""


class PersonCard(StoryCard, frozen=True, kw_only=True, tag="person"):
    """Players see the face and the name. The description is on the back."""

    # The id of a creature or an NPC, in the same pack or a shipped one.
    fights_as: str = ""


class ClueCard(StoryCard, frozen=True, kw_only=True, tag="clue"):
    """Its description is what players learn."""


class HandoutCard(StoryCard, frozen=True, kw_only=True, tag="handout"):
    """Its text, set in a style; or, without one, its picture."""

    text: Text = ""
    style: Style = "letter"


AnyStoryCard = PersonCard | ClueCard | HandoutCard
STORY_CARDS: dict[str, type[Card]] = {"person": PersonCard, "clue": ClueCard, "handout": HandoutCard}
STORY_KIND_NAMES = {"person": N_("Person"), "clue": N_("Clue"), "handout": N_("Handout")}
