"""An open campaign: its tabs, the state of the TV and of the file, undo, and the answers to refusals."""

import time

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QDialog,
    QStackedWidget,
    QWidget,
)

from vtt.campaign.campaign import Campaign
from vtt.engine.actions import later
from vtt.features.table import keys
from vtt.features.table.sections import Header
from vtt.features.table.viewpoint import Objection
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.context.actions import takes_text
from vtt.qt.context.context import Context
from vtt.qt.context.page import Tab
from vtt.qt.controller import Controller
from vtt.qt.games import widgets_of
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.journal.recap import offer_recap
from vtt.qt.pages.table.page import TablePage
from vtt.qt.shell.tabs import tabs_of
from vtt.qt.shell.tv.control import TvControl
from vtt.qt.shell.undo_bar import Undoable, UndoBar
from vtt.qt.widgets.basics import button, column, label, row, set_tone, tab_bar, yielding
from vtt.qt.widgets.fitted_text import FittedText
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.notice import dismiss, explain, field_being_saved

_AHEAD_MS = 3000


class CampaignScreen(QWidget):
    tab_changed = Signal()
    phones_requested = Signal()

    def __init__(self, campaign: Campaign, library: Library, tv: TvControl) -> None:
        super().__init__()
        controller, widgets = Controller(campaign, library), widgets_of(campaign.game.id)
        context = Context(controller, library, tv.stage, controller)
        tv.stage.pictures.read = campaign.picture
        controller.public_changed.connect(tv.show_view)
        self.context, self.offered = context, tuple(tabs_of(context, widgets))
        for request, dialog in widgets.dialogs.items():
            context.opens(request, dialog)
        context.handle(keys.OpenRecap, self._open_recap)
        self._players = tv.window
        self._pages: dict[str, QWidget] = {}
        self._stack = QStackedWidget()
        self.tabs = tab_bar(*(_(tab.title) for tab in self.offered))
        self.tabs.setFont(heading_font(1.05))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        self.tv = button("", tv.toggle)
        # The window answers it, so that nothing of phones is loaded before they are wanted.
        self.phones = button(_("Phones"), self.phones_requested.emit)
        self.blackout = button(_("Curtain") + " · B", self.toggle_blackout)
        self.blackout.setCheckable(True)
        self.history = UndoBar(self, self._history_on_show)
        self._in_new_file = False
        self.saved = label("", "muted")
        for control in (self.phones, self.tv, self.blackout):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._name = name = FittedText(heading_font(1.15), "bright", lines=1.5)
        name.say(controller.name)
        # It gives way when the tabs and buttons need the room.
        name.setMaximumWidth(text_size() * 16)
        self.calendar = context.menu_button("", lambda: later(keys.calendar), flat=True)
        corner = [widgets.corner(context)] if widgets.corner and not controller.solo else []
        header = row(
            (name, 100), self.tabs, None, self.calendar, *corner, self.phones, self.tv, self.blackout
        )
        hints = yielding(
            label(_("Right-click anything for more · {key}: every key").format(key=key_name("F1")), "muted")
        )
        hints.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        footer = row(self.history, (hints, 1), self.saved, spacing=12)
        self.setLayout(column(header, (self._stack, 1), footer, spacing=4, margin=(8, 3, 8, 2)))

        self.tabs.currentChanged.connect(self._open_tab)
        context.page_requested.connect(self.show_page)
        context.players.blackout_changed.connect(self._show_tv_state)
        tv.window.shown.connect(self._show_tv_state)
        controller.header_changed.connect(self._show_header)
        controller.changed.connect(self._show_history_state)
        controller.refused.connect(self._explain_refusal)
        controller.write_failed.connect(self._warn)
        # After the action that found it out, which clears the notices.
        controller.moved.connect(self._show_move, Qt.ConnectionType.QueuedConnection)
        if controller.solo:
            # This window is itself the player's screen. The menus can still open a second one.
            self.phones.hide()
            self.tv.hide()
            self.blackout.hide()
        self._show_header(controller.view.header)
        self._show_tv_state()
        self._open_tab(0)
        controller.setParent(self)
        # Not sooner: until they are gone, its lists may still read a picture or the log from the file.
        self.destroyed.connect(campaign.close)
        QTimer.singleShot(_AHEAD_MS, self, self._make_playing_pages)

    @property
    def playing(self) -> bool:
        return self.offered[self.tabs.currentIndex()].plays

    @property
    def table(self) -> TablePage:
        """Every game's first tab."""
        table = self._pages["table"]
        assert isinstance(table, TablePage)
        return table

    @property
    def page(self) -> QWidget:
        return self._pages[self.offered[self.tabs.currentIndex()].key]

    def _open_recap(self, _request: keys.OpenRecap) -> None:
        offer_recap(self, self.context, asked=True)

    def show_page(self, key: str) -> None:
        index = [tab.key for tab in self.offered].index(key)
        if self.tabs.isTabVisible(index):
            self.tabs.setCurrentIndex(index)
        else:
            explain(
                self.window(), _("That page shows creatures’ backs. You can lift the secrets under Options.")
            )

    def _show_header(self, header: Header) -> None:
        self.calendar.setText(f"{header.calendar} ▾")
        self.calendar.setToolTip(header.date)
        for index, tab in enumerate(self.offered):
            if self.tabs.isTabVisible(index) == (hidden := tab.secret and header.veiled):
                self.tabs.setTabVisible(index, not hidden)

    def _page_of(self, tab: Tab) -> QWidget:
        if tab.key not in self._pages:
            self._pages[tab.key] = tab.make(self.context)
            self._stack.addWidget(self._pages[tab.key])
            if changed := getattr(self._pages[tab.key], "history_changed", None):
                changed.connect(self.history.refresh)
        return self._pages[tab.key]

    def _make_playing_pages(self) -> None:
        """A key in mid-fight leads to them, and must not wait while they are made."""
        if not self.context.controller.signalsBlocked():
            for tab in self.offered:
                if tab.plays:
                    self._page_of(tab).ensurePolished()

    def _open_tab(self, index: int) -> None:
        self._stack.setCurrentWidget(self._page_of(self.offered[index]))
        # The workshop has buttons of its own.
        self.history.setVisible(not hasattr(self.page, "undo"))
        self.history.refresh()
        self.page.setFocus()
        dismiss(self.window())
        self.tab_changed.emit()

    def _history_on_show(self) -> Undoable:
        page = self.page
        own = page.map and page.map.history if isinstance(page, TablePage) else page
        return own if isinstance(own, Undoable) else self.context.controller

    def toggle_blackout(self) -> None:
        self.context.players.set_blackout(not self.context.players.blacked_out)

    def _show_tv_state(self) -> None:
        dark, is_open = self.context.players.blacked_out, self._players.isVisible()
        self.blackout.setChecked(dark)
        self.tv.setText(
            (_("TV: curtain") if dark else _("TV: live")) if is_open else _("Open the players’ screen")
        )
        set_tone(self.tv, "primary" if is_open and not dark else "")

    def _show_history_state(self) -> None:
        dismiss(self.window())
        self.history.refresh()
        self._show_saved()
        # Otherwise the controls would be painted twice, before and after they find their places.
        for _depth in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _show_saved(self) -> None:
        saved = _("Saved at {time}, in a new file") if self._in_new_file else _("Saved at {time}")
        self.saved.setText(saved.format(time=time.strftime("%H:%M")))
        set_tone(self.saved, "muted")

    def _show_move(self, reason: str) -> None:
        if self.isHidden():
            return
        # The next key takes the notice away, so the footer and the name go on saying it.
        self._in_new_file, name = True, self.context.controller.name
        self._show_saved()
        self.saved.setToolTip(plain_tooltip(reason))
        self._name.say(name)
        self.window().setWindowTitle(f"{name} · Gettone")
        explain(self.window(), reason, lasting=True)

    def _warn(self, reason: str) -> None:
        self.saved.setText(_("The last action was not saved"))
        set_tone(self.saved, "bad")
        explain(QApplication.activeModalWidget() or self.window(), reason, lasting=True)

    def _explain_refusal(self, objection: Objection) -> None:
        """Next to where the user is typing, if they are."""
        focus = field_being_saved() or QApplication.focusWidget()
        window = QApplication.activeModalWidget() or (
            focus.window() if focus and not QApplication.activePopupWidget() else self.window()
        )

        def insist() -> None:
            dismiss(window)
            if self.context.controller.submit(objection.command, force=True) and isinstance(window, QDialog):
                window.accept()

        override = insist if objection.waivable else None
        if focus and takes_text(focus):
            explain(focus, objection.reason, override=override)
        elif isinstance(focus, QAbstractItemView) and focus.state() == QAbstractItemView.State.EditingState:
            explain(
                focus.viewport(),
                objection.reason,
                part=focus.visualRect(focus.currentIndex()),
                override=override,
            )
        else:
            explain(window, objection.reason, override=override)
