"""Asking for a file or a folder, without blocking the event loop."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from vtt.platform.i18n import _

Chosen = Callable[[Path], object]


def documents() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def accept_copy(event: QDropEvent) -> None:
    """Never a move, after which a file manager would delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def file_filter(kind: str, *suffixes: str) -> str:
    return f"{kind} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def ask_for_file(
    asker: QWidget, title: str, pattern: str, chosen: Chosen, folder: Path | None = None
) -> None:
    dialog = _chooser(asker, title, pattern, chosen, folder or Path.home())
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_for_folder(asker: QWidget, title: str, chosen: Chosen) -> None:
    dialog = _chooser(asker, title, "", chosen, Path.home())
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def ask_where_to_save(asker: QWidget, title: str, pattern: str, chosen: Chosen, suggested: Path) -> None:
    dialog = _chooser(asker, title, pattern, chosen, suggested.parent)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix[1:])
    dialog.selectFile(suggested.name)
    dialog.open()


def _chooser(asker: QWidget, title: str, pattern: str, chosen: Chosen, folder: Path) -> QFileDialog:
    dialog = QFileDialog(asker.window(), title, str(folder), pattern)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own Italian lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("File type:"))
    # Once the chooser has gone, so that the next dialog is not opened under it.
    dialog.fileSelected.connect(lambda name: QTimer.singleShot(0, asker, partial(chosen, Path(name))))
    return dialog
