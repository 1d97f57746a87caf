"""Choosing and reading a map's file, wherever one is taken in."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vtt.features.maps.card import SUFFIXES, MapCard
from vtt.packs import picture_folders
from vtt.packs.pictures.store import PictureShelf
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.maps.levels import for_pillow, shrunk
from vtt.qt.widgets.choosers import ask_for_file, file_filter
from vtt.qt.widgets.jobs import Report
from vtt.qt.widgets.waiting import wait_for


def ask_for_map(asker: QWidget, chosen: Callable[[Path], object]) -> None:
    pattern = file_filter(_("Pictures and Universal VTT"), *SUFFIXES, *picture_folders.SUFFIXES)
    ask_for_file(asker, _("Map"), pattern, chosen)


def _face(data: bytes, longest: int) -> bytes:
    """Of a WebP, of which Pillow would hold four copies."""
    from vtt.packs.pictures.portraits import encoded

    if (image := shrunk(data, longest)).isNull():
        raise ValueError("The picture is damaged")
    return encoded(for_pillow(image))


def read_map(owner: QWidget, shelf: PictureShelf, path: Path, then: Callable[[MapCard], object]) -> None:
    """The card is in no pack yet."""

    def read(_report: Report) -> MapCard:
        # It brings Pillow, numpy and shapely, which the interface thread must not wait for.
        from vtt.packs.maps import importing

        card = importing.card_of(importing.read_map(path, _face), shelf)
        # Its face is about to be painted in a list.
        Pictures(shelf.read).decode(card.picture, (0,))
        return card

    wait_for(owner, _("Reading the map…"), read, then, failure=_("The map cannot be opened"))


def of_the_campaign(card: MapCard) -> MapCard:
    """With an id of its own, by which the same file finds its fog and its rooms again."""
    return replace(card, id=f"#map {hashlib.sha256(msgspec.msgpack.encode(card)).hexdigest()[:12]}")
