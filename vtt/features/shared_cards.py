"""The cards that every game has besides its own: their kinds, backs and pictures."""

from collections.abc import Callable, Iterable
from typing import Any

from vtt.display import Back
from vtt.engine.cards import Card, SceneCard
from vtt.features.abilities.summons import summoned_by
from vtt.features.adventure.cards import STORY_CARDS, StoryCard
from vtt.features.adventure.running import SCENARIOS, scenarios_in
from vtt.features.maps.card import MapCard, map_back
from vtt.features.maps.model import MAPS, map_pictures
from vtt.features.oracle.model import OracleTable
from vtt.features.stage.encounters import ENCOUNTERS
from vtt.platform.i18n import localise

SHARED_CARDS: dict[str, type[Card]] = {
    **STORY_CARDS,
    "scene": SceneCard,
    "map": MapCard,
    "oracle": OracleTable,
}
SHARED_PREPARED = (ENCOUNTERS, SCENARIOS, MAPS)


def back_of(own: Callable[[Card], Back | None], card: Card) -> Back | None:
    if isinstance(card, StoryCard):
        return Back(localise(card.name), localise(card.description), localise(card.secret))
    return map_back(card) if isinstance(card, MapCard) else own(card)


def pictures_in(state: Any, others: Iterable[Card] = ()) -> set[str]:
    """With sounds, which are kept in the same way. `others` are cards in fields of the game's own."""
    saved = (placement.card for encounter in state.encounters for placement in encounter.foes)
    cards = (*(actor.card for actor in state.everyone()), *saved, *others)
    keys = {*state.staging.pictures, *map_pictures(state)}
    keys.update(card.picture for card in (*cards, *summoned_by(cards)))
    keys.update(key for story in scenarios_in(state) for key in story.files())
    if journey := state.adventure:
        keys.update((journey.picture, *journey.adventure.files()))
    return keys - {""}
