"""Make the README's pictures from the running program: the master's window beside the players' screen.

python packaging/screenshots.py
"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from vtt.campaign.files.catalogue import create_sample
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import i18n
from vtt.qt.scene.motion import LONGEST
from vtt.qt.shell.window import MasterWindow
from vtt.qt.tv.monitors import AS_A_WINDOW

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
WINDOW, TV, GAP = QSize(1366, 740), QSize(1920, 1080), 16
# Each game's seed, and how often Space is pressed.
MOMENTS = {"angoli": (3, 6), "newreality": (3, 4)}


def photograph(window: MasterWindow) -> QImage:
    tv = window.players.grab().scaledToHeight(WINDOW.height(), Qt.TransformationMode.SmoothTransformation)
    picture = QImage(WINDOW.width() + GAP + tv.width(), WINDOW.height(), QImage.Format.Format_RGB32)
    picture.fill(QColor("black"))
    with QPainter(picture) as painter:
        painter.drawPixmap(0, 0, window.grab())
        painter.drawPixmap(WINDOW.width() + GAP, 0, tv)
    return picture


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication()
    i18n.set_language("en")
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VTT_DATA_DIR"] = folder
        library = Library()
        for system in GAMES.values():
            seed, presses = MOMENTS[system.id]
            window = MasterWindow(library)
            window.play(create_sample(system, library, seed=seed))
            window.resize(WINDOW)
            window.show()
            window.tv.monitors.choice = AS_A_WINDOW
            window.tv.open(live=True)
            window.players.resize(TV)
            QTest.qWaitForWindowActive(window)
            for _press in range(presses):
                QTest.keyClick(window, Qt.Key.Key_Space)
            QTest.qWait(LONGEST)
            window.stage.motion.finish()
            QTest.qWait(LONGEST)
            photograph(window).save(str(PICTURES / f"{system.id}.webp"), quality=88)
            window.close()


if __name__ == "__main__":
    main()
