"""Choosing the players' monitor with one click, while each monitor shows its number."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QScreen
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from vtt.platform.i18n import _
from vtt.qt.art.lettering import title_font
from vtt.qt.art.theme import theme
from vtt.qt.shell.tv.control import TvControl
from vtt.qt.tv.monitors import AS_A_WINDOW
from vtt.qt.tv.placing import apart_from, fill, on_wayland
from vtt.qt.widgets.basics import button, discard, heading, label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField


def _number_on(screen: QScreen, number: int, host: QWidget | None) -> QLabel:
    """`host` is the window that fills that monitor, if one does."""
    sign, place, kind = label(str(number), "heading"), QRect(40, 60, 170, 170), Qt.WindowType
    untouchable = kind.WindowDoesNotAcceptFocus | kind.WindowTransparentForInput
    sign.setStyleSheet(f"border: 4px solid {theme().accent}; background: {theme().ground}")
    sign.setFont(title_font(120))
    sign.setAlignment(Qt.AlignmentFlag.AlignCenter)
    sign.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    if not on_wayland():
        sign.setWindowFlags(kind.ToolTip | untouchable)
        sign.setScreen(screen)
        sign.setGeometry(place.translated(screen.geometry().topLeft()))
    elif host:
        sign.setParent(host)
        sign.setGeometry(place)
    else:
        sign.setWindowFlags(untouchable)
        fill(sign, screen)
    sign.show()
    return sign


def _confirm_swap(master: QWidget, swap: Callable[[], None]) -> None:
    dialog = Dialog(master, _("Swap the two screens?"))
    warning = _("Your window, with all its secrets, will move to the monitor that the players have now.")
    dialog.accepted.connect(swap)
    dialog.warn(warning, verb=_("Swap the screens"))


class TvOptions(Dialog):
    def __init__(self, master: QWidget, tv: TvControl) -> None:
        super().__init__(master, _("Screen, sound and motion"))
        self._master, self._tv = master, tv
        screens = list(enumerate(QGuiApplication.screens(), start=1))
        hosts = {master.screen(): master, tv.monitors.tv: tv.window}
        numbered = screens if apart_from(master.screen()) else []
        self.signs = [_number_on(screen, number, hosts.get(screen)) for number, screen in numbered]
        choices = [
            self._choice(self._describe(screen, number, master), screen.name()) for number, screen in screens
        ]
        choices[0].setEnabled(len(screens) > 1)
        choices.append(self._choice(_("A window\nto move or share"), AS_A_WINDOW))
        turns = {
            0: _("Upright"),
            90: _("A quarter turn right"),
            180: _("Upside down"),
            270: _("A quarter turn left"),
        }
        rotation = ChoiceField(turns, _("Rotation"))
        flags = {
            "start_live": FlagField(_("Open the players’ screen with its curtain already up")),
            "muted": FlagField(_("Mute the sounds")),
            "reduced_motion": FlagField(_("Reduce motion, on both screens")),
        }
        fields: dict[str, ChoiceField | FlagField] = {"rotation": rotation, **flags}
        for name, field in fields.items():
            field.set_value(getattr(tv.settings, name))
            field.edited.connect(lambda name=name, field=field: tv.change(**{name: field.value()}))
        turning = row(label(_("Rotation")), rotation, label(_("for a screen that lies flat"), "muted"), None)
        self.ask(
            heading(_("Where do the players look?")), row(*choices), turning, *flags.values(), verb=_("Close")
        )

    @staticmethod
    def _describe(screen: QScreen, number: int, master: QWidget) -> str:
        size = screen.size() * screen.devicePixelRatio()
        own = f"\n{_('yours now')}" if screen is master.screen() else ""
        return f"{number} · {screen.model() or screen.name()}\n{size.width()} × {size.height()}{own}"

    def _choice(self, text: str, choice: str) -> QPushButton:
        made = button(
            text,
            partial(self._choose, choice),
            "primary" if choice == self._tv.settings.players_monitor else "",
        )
        made.setMinimumSize(160, 96)
        return made

    def _choose(self, choice: str) -> None:
        self.accept()
        if self._tv.monitors.would_swap(choice):
            _confirm_swap(self._master, partial(self._tv.choose_monitor, choice))
        else:
            self._tv.choose_monitor(choice)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        while self.signs:
            discard(self.signs.pop())
