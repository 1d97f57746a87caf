"""A prop as it is drawn for the players."""

from typing import Any

from vtt.display import Emblem, Front, Handout, Placard
from vtt.engine.cards import Card
from vtt.features.adventure.cards import StoryCard
from vtt.features.adventure.running import prop_of, scenario_of
from vtt.features.stage.props import LOOSE_PICTURE, SHEET, Prop
from vtt.features.table.viewpoint import GameState, Views
from vtt.platform.i18n import _, joined, localise

_EMBLEMS: dict[str, Emblem] = {"person": "person", "clue": "clue", "handout": "handout"}


def kind_of_card(card: Card) -> str:
    """A prop goes by what it is of."""
    kind = card.of if isinstance(card, Prop) else card.kind
    return "handout" if kind == LOOSE_PICTURE else kind


def front_of(card: Card) -> Front:
    return Front(localise(card.name), card.picture, _EMBLEMS.get(kind_of_card(card), ""))


def as_edited(state: GameState, prop: Prop) -> Prop:
    """A slip that is mended in the scenario is mended on the TV."""
    story = scenario_of(state)
    cards = story.held_cards().values() if story else ()
    return next((prop_of(one) for one in cards if one.id == prop.id and isinstance(one, StoryCard)), prop)


def holder_of(state: GameState, prop_id: str) -> str:
    """A hero's name. Empty if nobody has it, or the whole party."""
    kept = state.staging.find(prop_id)
    hero = state.find(kept.hero) if kept else None
    return localise(hero.card.name) if hero else ""


def placard_of(state: GameState, prop: Prop) -> Placard:
    prop = as_edited(state, prop)
    label = joined(_("Clue") if prop.of == "clue" else "", holder_of(state, prop.id))
    return Placard(front_of(prop), label, localise(prop.description), prop.blocks)


def handout_of(state: GameState, prop: Prop) -> Handout:
    prop = as_edited(state, prop)
    return Handout(localise(prop.name), prop.picture, localise(prop.description), prop.style)


def shown_of(state: GameState, views: Views[Any], prop: Prop) -> Placard | Handout | None:
    """A hero's sheet is as it stands, and goes with its hero."""
    if prop.of == SHEET:
        if hero := views.without_secrets(state).find(prop.id):
            back = views.back(hero)
            return Placard(front_of(hero.card), text=back.description, blocks=back.blocks)
        return None
    return handout_of(state, prop) if prop.of == "handout" else placard_of(state, prop)
