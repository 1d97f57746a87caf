"""Ties the phones of one campaign to the master's window: the header's button, the dialog and the TV."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from vtt.campaign.access import Access
from vtt.campaign.journal.notes import Message
from vtt.features.seats.party import fronts
from vtt.platform.i18n import _
from vtt.qt.phones.phones import Phones
from vtt.qt.shell.campaign_screen import CampaignScreen
from vtt.qt.shell.phones.comeback import Comeback
from vtt.qt.shell.phones.conversation import Conversation
from vtt.qt.shell.phones.dialog import PhonesDialog
from vtt.qt.shell.phones.guests import device_words
from vtt.qt.shell.phones.invitation import Invitation
from vtt.qt.shell.phones.knock import Knock
from vtt.qt.shell.tv.control import TvControl
from vtt.qt.widgets.basics import set_tone
from vtt.qt.widgets.notice import explain
from vtt.web.seating import Guest


class PhonesDesk(QObject):
    def __init__(self, screen: CampaignScreen, tv: TvControl, phones: Phones, comeback: Comeback) -> None:
        super().__init__(screen)
        self._screen, self._tv, self._phones, self._comeback = screen, tv, phones, comeback
        self._context, controller = screen.context, screen.context.controller
        self._mail, self._ever_opened = controller.room().mail, False
        self._dialog: PhonesDialog | None = None
        self.invitation = Invitation(tv.stage, controller.ask(Access.public_view), self)
        self.knock = Knock(screen, screen.phones)
        phones.changed.connect(self._refresh)
        phones.asked.connect(self._tell_of_guest)
        phones.failed.connect(self._tell_of_failure)
        controller.mail_changed.connect(self._tell_of_message)
        controller.public_changed.connect(self.invitation.follow_view)

    def answer_button(self) -> None:
        """The first time, that opens the table. Once the master has closed it, it stays so."""
        if self._ever_opened:
            self._open_dialog()
        elif self._comeback.due:
            self._reopen()
        else:
            self._open_dialog().open_phones()

    def _reopen(self) -> None:
        """Play goes on undisturbed, unless the phones must scan a new address."""
        known = self._phones.origin
        self._phones.open()
        if self._phones.origin != known:
            self._open_dialog()
            self._show_code()

    def _open_dialog(self) -> PhonesDialog:
        self.knock.hide()
        self._dialog = PhonesDialog(
            self._screen,
            self._context,
            self._phones,
            self.invitation,
            invite=self._invite,
            write_to=self._write_to,
        )
        self._dialog.finished.connect(self._forget_dialog)
        self._dialog.opening.connect(self._show_code)
        self._dialog.closing.connect(partial(self._comeback.expect, False))
        return self._dialog

    def _forget_dialog(self) -> None:
        self._dialog = None

    def _show_code(self) -> None:
        """With no TV at hand it asks for none: the dialog has the code too."""
        if len(QApplication.screens()) > 1:
            self._invite(True)
        else:
            self.invitation.want(True)

    def _invite(self, wanted: bool) -> None:
        if wanted and not self._tv.window.isVisible():
            self._tv.open()
        self.invitation.want(wanted)

    def _name(self, hero: str) -> str:
        front = self._context.ask(fronts).get(hero)
        return front.name if front else "?"

    def _write_to(self, hero: str) -> None:
        conversation = Conversation(
            self._dialog or self._screen, self._context.controller, hero, self._name(hero)
        )
        if self._dialog:
            conversation.finished.connect(self._dialog.refresh)
        conversation.finished.connect(self._refresh)

    def _refresh(self) -> None:
        phones, button = self._phones, self._screen.phones
        self._ever_opened |= phones.state != "closed"
        self.invitation.set_link(phones.join_url)
        seated = sum(guest.admitted for guest in phones.guests)
        if phones.state == "open":
            self._comeback.expect(bool(seated or phones.watchers))
        news = len(phones.guests) - seated + sum(map(self._mail.unread, self._context.ask(fronts)))
        text = _("Phones") if phones.state == "closed" else f"{_('Phones')} {seated}"
        button.setText(f"{text} •" if news else text)
        set_tone(button, "primary" if news else "")
        button.setToolTip(_("Someone asks to join, or has written to you.") if news else "")
        if not news:
            self.knock.hide()

    def _tell_of_guest(self, guest: Guest) -> None:
        if not self._dialog and any(one.id == guest.id and not one.admitted for one in self._phones.guests):
            text = _("{device} asks for this hero").format(device=device_words(guest))
            self.knock.say(self._name(guest.hero), text, _("Admit"), partial(self._admit, guest))

    def _admit(self, guest: Guest) -> None:
        """Players scan together, and each request has covered the one before."""
        self._phones.admit(guest.id)
        if others := [one for one in self._phones.guests if not one.admitted and one.id != guest.id]:
            self._tell_of_guest(others[0])

    def _tell_of_message(self, message: Message) -> None:
        self._refresh()
        if not (message.from_master or self._dialog):
            self.knock.say(
                self._name(message.hero), message.text, _("Reply"), partial(self._write_to, message.hero)
            )

    def _tell_of_failure(self, reason: str) -> None:
        if not self._dialog:
            explain(QApplication.activeModalWidget() or self._screen.window(), reason, lasting=True)
