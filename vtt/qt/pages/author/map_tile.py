"""A scene's map, lying on the felt beside its other cards."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from vtt.platform.i18n import _
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.tiles import Tiles
from vtt.qt.pages.map.files import ask_for_map
from vtt.qt.widgets.basics import row


class MapTile(QWidget):
    """A list that holds one card or none."""

    edited = Signal()

    def __init__(self, desk: Desk, take: Callable[[Path], None]) -> None:
        super().__init__()

        def from_file(menu: QMenu) -> None:
            menu.addAction(_("From a file…"), partial(ask_for_map, self, take))

        self._tiles = Tiles(desk, "map", _("Map"), from_file)
        self._tiles.edited.connect(self._changed)
        self.setLayout(row(self._tiles))
        self.setFocusProxy(self._tiles)

    def value(self) -> str:
        return "".join(self._tiles.value()[-1:])

    def set_value(self, key: str) -> None:
        self._tiles.set_value((key,) if key else ())
        self._tiles.add.setHidden(bool(key))

    def _changed(self) -> None:
        self._tiles.add.setHidden(bool(self.value()))
        self.edited.emit()
