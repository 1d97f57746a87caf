"""Opening a map from its card, for the master alone."""

from vtt.engine.actions import Outcome, later, steps
from vtt.features.maps.card import MapCard
from vtt.features.maps.commands import OpenMap, SaveMap, ShowMap
from vtt.features.maps.model import atlas_of, site_of
from vtt.features.maps.requests import SeeMap
from vtt.features.table.viewpoint import At


def _open(at: At, key: str) -> Outcome:
    return None if atlas_of(at.state).open == key else OpenMap(key)


def open_card(at: At, card: MapCard) -> Outcome:
    """What the campaign has prepared on its own copy stays."""
    saving = None if site_of(at.state, card.id) else SaveMap(card)
    return steps(saving, later(_open, card.id), SeeMap())


def show_card(at: At, card: MapCard) -> Outcome:
    """With its fog. It is never held up as a picture."""
    return steps(open_card(at, card), ShowMap(card.id))
