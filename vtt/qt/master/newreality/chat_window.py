"""The narrow window for play by chat: paste the rolls, confirm, copy the outcome back."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QPlainTextEdit

from vtt.core.events import RuleWaived
from vtt.i18n import LANGUAGES, _, language
from vtt.qt.master.desk import Desk, Page
from vtt.qt.master.newreality import dialogs, rosters
from vtt.qt.master.newreality.paste_preview import PastePreview
from vtt.qt.master.newreality.turn_controls import TurnControls
from vtt.qt.master.table_page import typed_change
from vtt.qt.master.widgets.basics import button, column, holder, label, pop_up, row, scrolling
from vtt.qt.master.widgets.fields import ChoiceField, FlagField
from vtt.qt.master.widgets.lists import RosterView
from vtt.qt.master.widgets.notice import dismiss, explain, notice_in
from vtt.qt.models.rows import RosterModel, plain_tooltip
from vtt.systems.newreality import commands as c
from vtt.systems.newreality.chat.outcome import outcome_text
from vtt.systems.newreality.events import AnyEvent
from vtt.systems.newreality.state import State
from vtt.systems.newreality.words import names

_MOST_STEPS_TOLD = 40


class _PasteBox(QPlainTextEdit):
    confirmed = Signal()
    copy_requested = Signal()
    undo_requested = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While it has no text of its own to copy or undo, those keys are the window's."""
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self.confirmed.emit()
        elif event.matches(QKeySequence.StandardKey.Copy) and not self.textCursor().hasSelection():
            self.copy_requested.emit()
        elif event.matches(QKeySequence.StandardKey.Undo) and not self.toPlainText():
            self.undo_requested.emit()
        else:
            super().keyPressEvent(event)


class ChatWindow(Page):
    """It has no parent, so that it stays beside the browser when the master's window is minimised."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setWindowTitle(_("Gettone · Chat"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        # The outcome tells the steps after this one; `_copied` is where the next outcome will start.
        self._since = self._copied = desk.controller.campaign.head
        controls = self.controls = TurnControls(desk, self, narrow=True)
        self.order = RosterView(RosterModel(rosters.order_headers(), desk.pictures, self), _("Turn order"))
        self._effects = label("", "muted", wrap=True)
        self.paste = _PasteBox()
        self.paste.setPlaceholderText(_("Paste from the chat (Ctrl+V), then Enter"))
        self.paste.setAccessibleName(self.paste.placeholderText())
        self.paste.setTabChangesFocus(True)
        self.paste.setFixedHeight(self.fontMetrics().lineSpacing() * 2 + 16)
        self.preview = PastePreview()
        self.outcome = label("", wrap=True)
        self.on_top = FlagField(_("On top"))
        self.language = ChoiceField(
            {code: code.upper() for code in LANGUAGES}, _("Language of the copied text")
        )
        self.language.set_value(language())
        self.confirm = button(_("Confirm"), self._confirm, "primary")
        self.copy = button(_("Copy the outcome"), self._copy)
        self.undo = button("↶", desk.controller.undo)
        self.undo.setAccessibleName(_("Undo"))
        self.mob = button(_("Mob…"), lambda: dialogs.ask_mob_line(self, desk, reveal=True))
        self.setLayout(self._layout())
        self.setFocusProxy(self.paste)
        self._connect()
        controls.finished.connect(self.paste.setFocus)
        # First, so that the controls which are not needed now do not widen it.
        self.refresh()
        self.resize(440, 690)
        self.paste.setFocus()

    def _layout(self) -> QLayout:
        controls = self.controls
        return column(
            row((controls.title, 1), self.mob, controls.areas, self.on_top, spacing=4),
            self.order,
            self.paste,
            (scrolling(holder(column(self.preview, self.outcome, self._effects, None))), 1),
            controls.prompt,
            controls.slots,
            row(controls.adjustments, None, controls.overrides, spacing=4),
            row((controls.die, 1), controls.roll, controls.next, spacing=4),
            row(self.undo, self.confirm, None, self.language, self.copy, spacing=4),
            spacing=4,
            margin=6,
        )

    def _connect(self) -> None:
        controller = self.desk.controller
        self.paste.textChanged.connect(self._read_text)
        self.paste.confirmed.connect(self._confirm)
        self.paste.copy_requested.connect(self._copy)
        self.paste.undo_requested.connect(controller.undo)
        self.preview.choices_changed.connect(self._show_preview)
        self.language.edited.connect(self._show_preview)
        self.on_top.edited.connect(self._keep_on_top)
        self.order.roster.edited.connect(self._edit_number)
        self.order.menu_requested.connect(self._row_menu)
        keys = {
            "Ctrl+Z": controller.undo,
            "Ctrl+Shift+Z": controller.redo,
            "Ctrl+C": self._copy,
            "Ctrl+V": self._paste_anywhere,
            "Ctrl+Return": self._override,
        }
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self, action).setAutoRepeat(False)

    @property
    def _state(self) -> State:
        state: State = self.desk.state
        return state

    def refresh(self, events: Sequence[AnyEvent] = ()) -> None:
        state, head = self._state, self.desk.controller.campaign.head
        dismiss(self)
        self._copied = min(self._copied, head)
        self._since = self._copied if head > self._copied else min(self._since, head)
        self.controls.refresh()
        self.order.roster.show_rows(rosters.order_rows(state))
        self.order.setFixedHeight(self.order.height_for(min(5, max(2, self.order.roster.rowCount()))))
        borne = ((state.who(actor), names.badges(actor)) for actor in state.on_table())
        self._effects.setText("\n".join(f"{who}: {names.listed(badges)}" for who, badges in borne if badges))
        self.undo.setToolTip(plain_tooltip(self.desk.controller.campaign.undo_name() or ""))
        # Also when it was the master's "do it anyway" that applied it.
        if any(line.status == "refused" for line in self.preview.lines) and any(
            isinstance(e, RuleWaived) for e in events
        ):
            self.paste.clear()
        self._show_preview()

    def _read_text(self) -> None:
        self.preview.forget_choices()
        self._show_preview()

    def _show_preview(self) -> None:
        text = self.paste.toPlainText()
        told = (
            self._outcome() if self._since < self.desk.controller.campaign.head and not text.strip() else ""
        )
        self.preview.show_text(self._state, text)
        self.preview.setVisible(not told)
        self.outcome.setText(told)
        self.outcome.setVisible(bool(told))
        self._effects.setVisible(bool(self._effects.text()))
        self.confirm.setEnabled(bool(text.strip()))

    def _outcome(self) -> str:
        moments = reversed(self.desk.controller.campaign.history(limit=_MOST_STEPS_TOLD))
        events = [event for moment in moments if moment.step > self._since for event in moment.events]
        return outcome_text(self._state, events, self.language.value())

    def _confirm(self) -> None:
        text = self.paste.toPlainText()
        if not text.strip():
            self.controls.advance()
        elif self.desk.submit(c.Paste(text, self.preview.choices)):
            self.paste.clear()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._outcome())
        self._copied = self.desk.controller.campaign.head
        explain(self.copy, _("Copied, without secrets."))

    def _paste_anywhere(self) -> None:
        self.paste.setFocus()
        self.paste.paste()

    def _override(self) -> None:
        if (notice := notice_in(self)) and notice.override:
            notice.override()

    def _keep_on_top(self) -> None:
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, self.on_top.value())
        self.show()

    def _edit_number(self, key: str, column: int, typed: str) -> None:
        if change := typed_change(self.order, typed):
            self.desk.submit(rosters.number_edit(key, column, *change))

    def _row_menu(self, key: str, where: QPoint) -> None:
        if actor := self._state.find(key):
            pop_up(self, where, lambda menu: self.controls.menus.actor(menu, actor))
