"""Where both of the bundle's programs begin: `gettone`, for the desktop, and `vtt`, for a terminal."""

import io
import os
import sys
from contextlib import redirect_stderr
from pathlib import Path


def show_failure(reason: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication, QMessageBox

    from vtt.qt.art.style import dress
    from vtt.resources import ASSETS

    application = QApplication(["gettone"])
    application.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    dress("angoli")
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Gettone", reason)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def run_from_the_desktop() -> int:
    """There is no terminal, so a double-clicked file that cannot be opened would otherwise do nothing."""
    from vtt.cli import main

    with redirect_stderr(io.StringIO()) as complaints:
        status = main()
    if status and complaints.getvalue():
        print(complaints.getvalue(), end="", file=sys.stderr)
        if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
            show_failure(complaints.getvalue().removeprefix("vtt: ").strip())
    return status


def run() -> int:
    # Windows gives a program without a console no streams at all.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if Path(sys.executable).stem.lower() == "gettone":
        return run_from_the_desktop()
    from vtt.cli import main

    return main()


if __name__ == "__main__":
    sys.exit(run())
