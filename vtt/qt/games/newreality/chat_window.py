"""The narrow window for play by chat: paste the rolls, confirm, copy the outcome back."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QSizePolicy

from vtt.engine.actions import later
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.views import chat_outcome, chat_preview, menus, questions, rosters
from vtt.games.newreality.words import names
from vtt.platform.i18n import LANGUAGES, _, language
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.games.newreality.dice_entry import PasteBox
from vtt.qt.games.newreality.paste_preview import PastePreview
from vtt.qt.games.newreality.turn_controls import TurnControls
from vtt.qt.models.rows import RosterModel, plain_tooltip
from vtt.qt.widgets.basics import button, column, holder, label, next_turn, row, scrolling, yielding
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.lists import RosterView, typed_change
from vtt.qt.widgets.notice import OVERRIDE_KEYS, dismiss, explain, override_in


class ChatWindow(Page):
    """It has no parent, so that it stays beside the browser when the master's window is minimised."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.setWindowTitle(_("Gettone · Chat"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        # The outcome tells the steps after this one; `_copied` is where the next outcome will start.
        self._since = self._copied = context.controller.head
        self.paste = PasteBox()
        controls = self.controls = TurnControls(context, self, self.paste, narrow=True)
        self.order = RosterView(
            RosterModel([*map(_, context.game.views.columns)], context.pictures, self), _("Turn order")
        )
        self._effects = yielding(label("", "muted", wrap=True))
        self.preview = PastePreview()
        self.outcome = yielding(label("", wrap=True))
        self._standing = yielding(label("", wrap=True))
        parts = column(self.preview, self.outcome, self._standing, self._effects, None)
        self._account = scrolling(holder(parts))
        self._following = next_turn(self, self._follow_outcome)
        self.on_top = FlagField(_("On top"))
        self.language = ChoiceField(
            {code: code.upper() for code in LANGUAGES}, _("Language of the copied text")
        )
        self.language.set_value(language())
        self.confirm = button(_("Confirm") + " · ↵", self._confirm, "primary")
        self.copy = button(_("Copy the outcome"), self._copy)
        self.copy.setToolTip(key_name("Ctrl+C"))
        self.undo = button("↶", context.controller.undo)
        self.undo.setAccessibleName(_("Undo"))
        self.mob = button(_("Mob…"), lambda: context.do(questions.mob(reveal=True), self))
        for control in (controls.next, self.confirm, controls.slots):
            control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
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
            (self._account, 1),
            controls.prompt,
            controls.slots,
            row(controls.adjustments, None, controls.overrides, spacing=4),
            row((controls.next, 1), (self.confirm, 1), controls.roll, spacing=4),
            row(self.undo, None, self.language, self.copy, spacing=4),
            spacing=4,
            margin=6,
        )

    def _connect(self) -> None:
        controller = self.context.controller
        self.paste.textChanged.connect(self._read_text)
        self.paste.confirmed.connect(self._confirm)
        for done in (self.preview.finished, self.language.edited, self.on_top.edited):
            done.connect(self.paste.setFocus)
        self._account.verticalScrollBar().rangeChanged.connect(lambda: self._following.start())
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
            "Ctrl+Y": controller.redo,
            "Esc": lambda: dismiss(self),
            **dict.fromkeys(OVERRIDE_KEYS, lambda: override_in(self)),
        }
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self, action).setAutoRepeat(False)

    def refresh(self) -> None:
        head = self.context.controller.head
        dismiss(self)
        self._copied = min(self._copied, head)
        self._since = self._copied if head > self._copied else min(self._since, head)
        self.order.roster.show_rows(self.context.controller.view.order)
        self.order.setFixedHeight(self.order.height_for(min(5, max(2, self.order.roster.rowCount()))))
        self.order.show_whoever_acts()
        self._effects.setText(self.context.ask(chat_outcome.effects_borne))
        undone = self.context.controller.undo_name()
        self.undo.setEnabled(undone is not None)
        self.undo.setToolTip(plain_tooltip(undone or ""))
        self._show_preview()

    def _read_text(self) -> None:
        dismiss(self)
        self.preview.forget_choices()
        self._show_preview()

    def _show_preview(self) -> None:
        text = self.paste.toPlainText()
        is_due = self._since < self.context.controller.head and not text.strip()
        told = self._told() if is_due else ("", "")
        self.preview.show_text(self.context.ask(chat_preview.rows, text, self.preview.choices), text)
        self.preview.setVisible(not any(told))
        for caption, part in zip((self.outcome, self._standing), told, strict=True):
            caption.setText(part)
            caption.setVisible(bool(part))
        if is_due:
            self._following.start()
        self._effects.setVisible(bool(self._effects.text()))
        self.controls.refresh()
        # One button is the next thing: with text in the box, that is to apply it.
        self.confirm.setVisible(bool(text.strip()))
        if text.strip():
            self.controls.next.hide()
            self.controls.roll.hide()

    def _follow_outcome(self) -> None:
        """An outcome is read for its last result, and a preview from its first line."""
        hidden = self.outcome.geometry().bottom() + 1 - self._account.viewport().height()
        self._account.verticalScrollBar().setValue(hidden if self.outcome.isVisible() else 0)

    def _told(self) -> tuple[str, str]:
        return self.context.ask(chat_outcome.since, self._since, self.language.value())

    def _confirm(self) -> None:
        if not self.paste.text().strip():
            self.controls.advance()
            return
        self.controls.give_typed_outcome()
        command = c.Paste(self.paste.text(), self.preview.choices)
        if objection := self.context.controller.objection(command):
            # Selected, so that a die typed by hand takes its place.
            self.paste.selectAll()
            self.paste.setFocus()
            insist = (lambda: self._apply(command, force=True)) if objection.waivable else None
            explain(self.confirm, objection.reason, override=insist)
        else:
            self._apply(command)

    def _apply(self, command: c.Paste, *, force: bool = False) -> None:
        if self.context.controller.submit(command, force=force):
            self.paste.clear()
            self.paste.setFocus()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(names.joined(*self._told(), by="\n"))
        self._copied = self.context.controller.head
        self.paste.setFocus()
        explain(self.paste, _("Copied, without secrets."))

    def _paste_anywhere(self) -> None:
        self.paste.setFocus()
        self.paste.paste()

    def _keep_on_top(self) -> None:
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, self.on_top.value())
        self.show()

    def _edit_number(self, key: str, column: int, typed: str) -> None:
        if change := typed_change(self.order, typed):
            self.context.submit(rosters.number_edit(key, column, *change))

    def _row_menu(self, key: str, where: QPoint) -> None:
        self.context.do(later(menus.actor_menu, key), self, where)
