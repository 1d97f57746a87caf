"""The card that stands in for all the master's windows while the TV may be mirroring them."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QDialog, QToolTip, QWidget
from shiboken6 import isValid

from vtt.platform.i18n import _
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import running_application, text_size
from vtt.qt.tv.monitors import Monitors
from vtt.qt.tv.placing import centre_on, open_windows
from vtt.qt.widgets.basics import button, column, heading, label, next_turn, panel, row

_WIDTH_IN_LETTERS = 44


def how_to_extend() -> str:
    if sys.platform == "win32":
        return _("Hold the Windows key, press P, and choose Extend.")
    if sys.platform == "darwin":
        return _("Open System Settings, then Displays. Click the TV and set “Use as” to “Extended display”.")
    return _("Open your desktop’s display settings, and choose Join or Extend instead of Mirror.")


class Cover(QDialog):
    """It has no default button: Space or Enter, meant for the game, must not bring the secrets back."""

    def __init__(self, master: QWidget, monitors: Monitors) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self._master, self._monitors = master, monitors
        self._hidden: list[QWidget] = []
        self._sweeping = next_turn(self, self._sweep)
        self.setWindowTitle(_("Gettone · One screen"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setModal(True)
        why = _(
            "Gettone finds no separate screen for the players. A TV that mirrors this one would show them "
            "every secret, so your window is hidden."
        )
        how, then = label(how_to_extend(), "heading", wrap=True), _("Gettone then carries on by itself.")
        how.setFont(body_font(text_size() * 1.3))
        ways_on = (
            button(_("Open the players’ screen as a window"), monitors.use_a_window),
            button(_("Back to my window") + " · Esc", self.reject),
        )
        card = panel(
            heading(_("Give the TV a screen of its own"), 1.7),
            label(why, wrap=True),
            how,
            label(then, wrap=True),
            label(
                _("No TV is plugged in? Go on without one, or share a window in a call."), "muted", wrap=True
            ),
            row(*ways_on, None),
            spacing=18,
            margin=36,
        )
        card.setFixedWidth(max(text_size() * _WIDTH_IN_LETTERS, card.minimumSizeHint().width()))
        self.setLayout(column(None, row(None, card, None), None))

    def put_up(self) -> None:
        screen = self._master.screen()
        self._sweep()
        # It also covers the notes that the master has open in other programs.
        self.setGeometry(screen.availableGeometry())
        self.showMaximized()
        self.activateWindow()
        self.setFocus()
        running_application().installEventFilter(self)

    def _sweep(self) -> None:
        QToolTip.hideText()
        while menu := QApplication.activePopupWidget():
            menu.close()
        for window in open_windows():
            if window is not self:
                self._hidden.append(window)
                window.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Work in the background may end with a message.
        if event.type() == QEvent.Type.Show and isinstance(watched, QDialog):
            self._sweeping.start()
        return False

    def take_down(self) -> None:
        running_application().removeEventFilter(self)
        self._sweeping.stop()
        self.hide()
        self._master.show()
        screen = self._master.screen()
        # A dialog that another one opened comes back after it, and so in front.
        for window in sorted(filter(isValid, self._hidden), key=_depth):
            if window is not self._master and not screen.geometry().contains(window.geometry().center()):
                centre_on(window, screen)
            window.show()
            if isinstance(window, QDialog) and (owner := window.parentWidget()):
                # The desktop has forgotten who had the keyboard before it.
                window.finished.connect(owner.activateWindow)
        (QApplication.activeModalWidget() or self._master).activateWindow()
        self.deleteLater()

    def reject(self) -> None:
        self._monitors.do_without()


def _depth(window: QWidget) -> int:
    parent = window.parentWidget()
    return 1 + _depth(parent.window()) if parent else 0
