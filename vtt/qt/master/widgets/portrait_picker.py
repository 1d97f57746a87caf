"""Choosing a picture for a card."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from vtt.content.pictures import PictureShelf
from vtt.i18n import _
from vtt.qt.master.widgets.basics import menu_button, row
from vtt.qt.master.widgets.picture_reader import PictureReader, ask_for_picture


class PortraitField(QWidget):
    edited = Signal()

    def __init__(self, shelf: PictureShelf) -> None:
        super().__init__()
        self._key = ""
        self.button = menu_button(_("Portrait"), self._fill_menu)
        self.setLayout(row(self.button))
        self._reader = PictureReader(self.button, shelf)
        self._reader.ready.connect(self._change_to)

    def value(self) -> str:
        return self._key

    def set_value(self, key: str) -> None:
        self._key = key

    def forget_request(self) -> None:
        """For when the field moves on to another card while a picture is still being read."""
        self._reader.forget_request()

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(_("From a picture…"), lambda: self._choose(engraved=False))
        menu.addAction(_("From a picture, engraved…"), lambda: self._choose(engraved=True))
        menu.addAction(_("No picture"), lambda: self._change_to("")).setEnabled(bool(self._key))

    def _choose(self, *, engraved: bool) -> None:
        ask_for_picture(self, _("Portrait"), partial(self._reader.read, engraved=engraved))

    def _change_to(self, key: str) -> None:
        self._key = key
        self.edited.emit()
