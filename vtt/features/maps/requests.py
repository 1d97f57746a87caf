"""What a map's menus ask of the window."""

from vtt.engine.actions import Request
from vtt.features.maps.card import MapCard


class SeeMap(Request, frozen=True):
    """The centre of the table turns to the open map, on this screen only."""


class ImportMap(Request, frozen=True):
    pass


class KeepMap(Request, frozen=True):
    """In one of the user's packs, as it has been prepared."""

    card: MapCard
