"""Choosing and reading a map's file, wherever one is taken in."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.features.maps.card import SUFFIXES, MapCard
from vtt.packs import picture_folders
from vtt.packs.pictures.store import PictureShelf
from vtt.platform.i18n import _
from vtt.qt.widgets.choosers import ask_for_file
from vtt.qt.widgets.waiting import wait_for


def ask_for_map(asker: QWidget, chosen: Callable[[Path], object]) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, *picture_folders.SUFFIXES))
    ask_for_file(asker, _("Map"), f"{_('Pictures and Universal VTT')} ({patterns})", chosen)


def read_map(owner: QWidget, shelf: PictureShelf, path: Path, then: Callable[[MapCard], object]) -> None:
    """The card is in no pack yet."""
    # It brings Pillow, which no page waits for until a file comes.
    from vtt.packs.maps import importing

    wait_for(
        owner,
        _("Reading the map…"),
        lambda _report: importing.read_map(path),
        lambda read: then(importing.card_of(read, shelf)),
        failure=_("The map cannot be opened"),
    )
