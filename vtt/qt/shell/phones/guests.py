"""Who asks to join and who is seated, with what the master can do about each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QWidget

from vtt.display import Front
from vtt.features.seats.party import fronts
from vtt.platform.i18n import _
from vtt.qt.art.cards import face_pixmap
from vtt.qt.art.style import heading_font
from vtt.qt.context.context import Context
from vtt.qt.phones.phones import Phones
from vtt.qt.widgets.basics import button, column, discard, holder, label, panel, row, yielding
from vtt.qt.widgets.fitted_text import FittedText
from vtt.web.seating import Guest

_PORTRAIT = QSize(35, 49)


def device_words(guest: Guest) -> str:
    """The number is on the waiting phone too, which tells two claims apart."""
    return _("{device} no. {number}").format(device=guest.device or _("Phone"), number=guest.number)


class GuestList(QWidget):
    def __init__(self, context: Context, phones: Phones, write_to: Callable[[str], object]) -> None:
        super().__init__()
        self._context, self._phones, self._write_to = context, phones, write_to
        self._rows: QWidget = label()
        self._shown: object = None
        self._column = column(self._rows)
        self.setLayout(self._column)

    def refresh(self) -> None:
        heroes, mail = self._context.ask(fronts), self._context.controller.room().mail
        guests, unread = self._phones.guests, {hero: mail.unread(hero) for hero in heroes}
        if (guests, unread) == self._shown:
            return
        self._shown, seated = (guests, unread), {guest.hero for guest in guests if guest.admitted}
        # Newcomers go last, so that no button moves from under the pointer.
        rows = [
            self._row(guest.hero, heroes.get(guest.hero, Front("?")), guest, unread.get(guest.hero, 0))
            for guest in guests
        ]
        rows += [
            self._row(hero, heroes[hero], None, n) for hero, n in unread.items() if n and hero not in seated
        ]
        nobody = label(_("Nobody has asked to join yet."), "muted", wrap=True)
        nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        discard(self._rows)
        self._rows = holder(column(*rows, None, spacing=4) if rows else column(nobody))
        self._column.addWidget(self._rows)

    def _row(self, hero: str, front: Front, guest: Guest | None, unread: int) -> QWidget:
        portrait, name = QLabel(), FittedText(heading_font(), "bright")
        ratio = self.devicePixelRatioF()
        picture = face_pixmap(front, self._context.pictures, _PORTRAIT * ratio).copy()
        picture.setDevicePixelRatio(ratio)
        portrait.setPixmap(picture)
        name.say(front.name)
        text = f"{_('Messages')} ({unread})" if unread else _("Messages")
        buttons = [button(text, partial(self._write_to, hero), "primary" if unread else "")]
        if guest is None:
            state = label(_("No seat"), "muted")
        elif guest.admitted:
            state = label(_("Connected"), "good") if guest.present else label(_("Asleep or away"), "muted")
            buttons.append(
                button(_("Take the seat away"), partial(self._phones.take_away, guest.id), flat=True)
            )
        else:
            state = label(device_words(guest))
            buttons = [
                button(_("Admit"), partial(self._phones.admit, guest.id), "primary"),
                button(_("Decline"), partial(self._phones.take_away, guest.id), flat=True),
            ]
        return panel(
            row(portrait, (column(name, yielding(state), spacing=0), 1), *buttons, spacing=8), margin=5
        )
