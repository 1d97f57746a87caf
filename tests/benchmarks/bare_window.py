"""The baseline: the least that a PySide6 program does to fill the screen and answer a key."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QWidget


class BareWindow(QWidget):
    presses = 0

    def keyPressEvent(self, _event) -> None:
        self.presses += 1
        self.update()

    def paintEvent(self, _event) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), "teal" if self.presses % 2 else "gray")
            painter.drawText(20, 40, f"{self.presses} keys")


if __name__ == "__main__":
    application = QApplication(["bare"])
    window = BareWindow()
    window.setGeometry(application.primaryScreen().availableGeometry())
    window.showMaximized()
    application.exec()
