"""Opening and closing the table to phones, its two links, and who sits where."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.phones import networks
from vtt.qt.phones.phones import Phones
from vtt.qt.shell.phones.code import CodeView
from vtt.qt.shell.phones.guests import GuestList
from vtt.qt.shell.phones.invitation import Invitation
from vtt.qt.widgets.basics import button, column, delayed, holder, label, row, scrolling, set_tone, tab_bar
from vtt.qt.widgets.dialogs import Dialog

_CODE_SIDE = 290
# About as long as it takes to fetch a phone and aim it.
_PATIENCE_MS = 30_000


class PhonesDialog(Dialog):
    # The table, to phones, by the master's own choice.
    opening = Signal()
    closing = Signal()

    def __init__(
        self,
        parent: QWidget,
        context: Context,
        phones: Phones,
        invitation: Invitation,
        *,
        invite: Callable[[bool], object],
        write_to: Callable[[str], object],
    ) -> None:
        super().__init__(parent, _("Phones"))
        self._phones, self._invitation, self._trouble, self._overdue = phones, invitation, "", False
        self.links = tab_bar(_("Players"), _("Tablet or smart TV"))
        self.links.setAccessibleName(_("Link"))
        self.code, self.link = CodeView(_CODE_SIDE), QLineEdit(readOnly=True)
        self.link.setAccessibleName(_("Link"))
        self.on_tv = QCheckBox(_("Show the code on the TV"))
        self.renew = button(_("Change the links"), phones.renew, flat=True)
        self.renew.setToolTip(_("The old links stop working. Those who have a seat keep it."))
        self.guests = GuestList(context, phones, write_to)
        self.advice = label(wrap=True)
        self.read_only = QCheckBox(_("Read only: players look, and you play for them"))
        self.network = QComboBox()
        self.network.setAccessibleName(_("Network"))
        self.network.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.switch = button("", self._switch)
        self.patience = delayed(self, _PATIENCE_MS, self._lose_patience)

        left = holder(column(self.links, self.code, self.on_tv, None))
        right = column(self.advice, (scrolling(self.guests), 1), self.read_only, spacing=8)
        self.resize(820, 540)
        self.ask(
            (row(left, (right, 1), spacing=18), 1),
            row(self.link, self.renew),
            row(label(_("Network")), (self.network, 1), self.switch),
            verb=_("Done"),
        )
        self.last_row.insertWidget(0, label(_("Traffic on the local network is not encrypted."), "muted"))
        self.ok.setFocus(Qt.FocusReason.OtherFocusReason)

        self.links.currentChanged.connect(self.refresh)
        self.on_tv.clicked.connect(invite)
        self.read_only.clicked.connect(phones.set_read_only)
        self.network.activated.connect(self._move)
        phones.failed.connect(self._fail)
        for changed in (phones.changed, invitation.changed, context.controller.mail_changed):
            changed.connect(self.refresh)
        self._list_networks()
        self.patience.start()
        self.refresh()

    def _list_networks(self) -> None:
        self.network.clear()
        for one in networks.networks():
            self.network.addItem(f"{'Wi-Fi' if one.wifi else one.name} · {one.address}", one.address)

    def open_phones(self, address: str = "") -> None:
        self._trouble, self._overdue = "", False
        self._list_networks()
        self.patience.start()
        self._phones.open(address)
        if self._phones.state != "closed":
            self.opening.emit()

    def _switch(self) -> None:
        if self._phones.state == "closed":
            self.open_phones()
        else:
            self._phones.close()
            self.closing.emit()

    def _move(self) -> None:
        if (address := self.network.currentData()) != self._phones.address:
            self.open_phones(address)

    def _fail(self, reason: str) -> None:
        self._trouble = reason
        self.refresh()

    def _lose_patience(self) -> None:
        self._overdue = True
        self.refresh()

    def _advice(self, *, screen: bool) -> tuple[str, str]:
        phones = self._phones
        if self._trouble:
            return self._trouble, "bad"
        if phones.state == "closed":
            return _(
                "No phone can reach the table. Those who have a seat keep it for the next time."
            ), "muted"
        if self._overdue and not phones.visited:
            return _(
                "No phone has arrived. Check that it is on the same Wi-Fi as this computer, "
                "and not on a guest network, mobile data or a VPN. Let Gettone through "
                "this computer’s firewall, or try another network below."
            ), "heading"
        if screen:
            words = _("In a browser, this link shows the TV’s picture, with no cable. Watching now: {count}.")
            return words.format(count=phones.watchers), "muted"
        return _("Each player scans the code and picks a hero. Then you admit them here."), "muted"

    def refresh(self) -> None:
        phones, screen = self._phones, self.links.currentIndex() == 1
        link = phones.screen_url if screen else phones.join_url
        if link != self.code.link:
            self.code.show_link(link)
            self.link.setText(link)
        text, tone = self._advice(screen=screen)
        self.advice.setText(text)
        set_tone(self.advice, tone)
        self.on_tv.setChecked(self._invitation.item is not None)
        self.on_tv.setEnabled(bool(link) and not screen)
        self.renew.setEnabled(bool(link))
        self.read_only.setChecked(phones.read_only)
        self.switch.setText(_("Open to phones") if phones.state == "closed" else _("Close to phones"))
        if phones.address and self.network.findData(phones.address) < 0:
            self.network.addItem(phones.address, phones.address)
        self.network.setCurrentIndex(max(0, self.network.findData(phones.address)))
        self.guests.refresh()
