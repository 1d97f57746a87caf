"""Asking for a user's picture."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.packs.picture_folders import SUFFIXES
from vtt.platform.i18n import _
from vtt.qt.widgets.choosers import ask_for_file, file_filter


def ask_for_picture(parent: QWidget, title: str, chosen: Callable[[Path], None]) -> None:
    ask_for_file(parent, title, file_filter(_("Pictures"), *SUFFIXES), chosen)
