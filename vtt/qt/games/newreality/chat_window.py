"""The narrow window for play by chat: paste the rolls, confirm, copy the outcome back."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy

from vtt.engine.actions import Action, Menu, Request, later
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.views import chat_outcome, chat_preview, chat_shapes, menus, questions, rosters
from vtt.games.newreality.views.chat_choices import Correct
from vtt.platform.i18n import LANGUAGES, _, joined, language, ngettext
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.games.newreality.dice_entry import PasteBox
from vtt.qt.games.newreality.paste_draft import Draft
from vtt.qt.games.newreality.paste_preview import PastePreview
from vtt.qt.games.newreality.paste_sheet import SheetPaste
from vtt.qt.games.newreality.turn_controls import TurnControls
from vtt.qt.models.rows import RosterModel, plain_tooltip
from vtt.qt.widgets.basics import (
    button,
    column,
    holder,
    label,
    next_turn,
    row,
    say_or_hide,
    scrolling,
    yielding,
)
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.line_edit import asks_for
from vtt.qt.widgets.lists import RosterView
from vtt.qt.widgets.notice import OVERRIDE_KEYS, dismiss, explain, override_in, tell

if TYPE_CHECKING:
    from vtt.qt.pages.map.copying import MapCopier

# From this width on, the preview has a column of its own.
_WIDE = 860
_WOUND_KEY = "Ctrl+I"


class _PasteSheet(Request, frozen=True):
    pass


class _CopyMap(Request, frozen=True):
    pass


class ChatWindow(Page):
    """It has no parent, so that it stays beside the browser when the master's window is minimised."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.setWindowTitle(_("Gettone · Chat"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        # The outcome tells the steps after this one; `_copied` is where the next outcome will start.
        self._since = self._copied = context.controller.head
        self.paste, self._draft, self._previewed = PasteBox(), Draft(), chat_preview.Preview()
        controls = self.controls = TurnControls(context, self, self.paste, narrow=True)
        self.order = RosterView(
            RosterModel([*map(_, context.game.views.columns)], context.pictures, self), _("Turn order")
        )
        self._effects = yielding(label("", "muted", wrap=True))
        self.preview = PastePreview(context)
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
        self.undo = button("↶", context.controller.undo, name=_("Undo"))
        self.more = context.menu_button(_("Chat"), self._menu)
        self.wound = button(_("Wound…"), self._wound)
        self.wound.setToolTip(key_name(_WOUND_KEY))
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
        self._source = holder(column(self.order, (self.paste, 1), spacing=4))
        self._turn = holder(
            column(
                controls.prompt,
                controls.slots,
                row(controls.adjustments, None, controls.overrides, spacing=4),
                spacing=4,
            )
        )
        self._middle = column(self._source, (self._account, 1), spacing=6)
        return column(
            row((controls.title, 1), self.more, controls.areas, self.on_top, spacing=4),
            (self._middle, 1),
            self._turn,
            row((controls.next, 1), (self.confirm, 1), controls.roll, spacing=4),
            row(self.undo, self.wound, None, self.language, self.copy, spacing=4),
            spacing=4,
            margin=6,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room()

    def _share_room(self) -> None:
        """In a narrow window, a preview takes the place of all that it does not need."""
        wide, reading = self.width() >= _WIDE, self.confirm.isVisibleTo(self) and not self._previewed.bare
        self._middle.setDirection(
            QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom
        )
        self._middle.setStretch(0, wide)
        self.order.setVisible(wide or not reading)
        listed = min(10 if wide else 5, max(2, self.order.roster.rowCount()))
        self.order.setFixedHeight(self.order.height_for(listed))
        self.order.show_whoever_acts()
        self._turn.setVisible(not reading or self.controls.view.turn.outcome_due)
        self.paste.show_lines(None if wide else 4 if reading else 3)

    def _menu(self) -> Menu:
        yield Action(_("Mob…"), questions.mob(reveal=True))
        yield Action(_("Paste a sheet…"), _PasteSheet())
        if self.context.controller.view.header.map_open:
            yield Action(_("Copy the players’ map"), _CopyMap())
        yield None
        yield from chat_shapes.menu(self.paste.text(), self._draft.shapes)

    @cached_property
    def map_copier(self) -> "MapCopier":
        from vtt.qt.pages.map.copying import MapCopier

        return MapCopier(self.context, self)

    def _connect(self) -> None:
        context, controller = self.context, self.context.controller
        context.handle(Correct, self._correct, self)
        context.handle(chat_shapes.Learn, lambda one: self._teach(one.shape, known=True), self)
        context.handle(chat_shapes.Forget, lambda one: self._teach(one.shape, known=False), self)
        context.handle(_PasteSheet, lambda _request: SheetPaste(self, context), self)
        context.handle(_CopyMap, lambda _request: self.map_copier.copy(), self)
        self.paste.textChanged.connect(self._read_text)
        self.controls.outcome.installEventFilter(self)
        self.paste.confirmed.connect(self._confirm)
        for done in (self.preview.finished, self.language.edited, self.on_top.edited):
            done.connect(self.paste.setFocus)
        self._account.verticalScrollBar().rangeChanged.connect(lambda: self._following.start())
        self.preview.corrected.connect(self._amend)
        self.language.edited.connect(self._show_preview)
        self.on_top.edited.connect(self._keep_on_top)
        self.order.number_typed.connect(lambda *typed: context.submit(rosters.number_edit(*typed)))
        self.order.menu_requested.connect(self._row_menu)
        keys = {
            "Ctrl+Z": controller.undo,
            "Ctrl+Shift+Z": controller.redo,
            "Ctrl+C": self._copy,
            "Ctrl+V": self._paste_anywhere,
            "Ctrl+Y": controller.redo,
            _WOUND_KEY: self._wound,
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
        self._effects.setText(self.context.ask(chat_outcome.effects_borne))
        undone = self.context.controller.step_name(redo=False)
        self.undo.setEnabled(undone is not None)
        self.undo.setToolTip(plain_tooltip(undone or ""))
        self.wound.setVisible(bool(self.context.ask(questions.unwounded)))
        self._show_preview()

    def _read_text(self) -> None:
        dismiss(self)
        self._draft.rewrite(self.paste.text())
        self._account.verticalScrollBar().setValue(0)
        self._show_preview()

    def _correct(self, request: Correct) -> None:
        self._draft.correct(request.correction)
        self._show_preview()
        self.paste.setFocus()

    def _amend(self, key: str, field: str, value: object) -> None:
        self._draft.amend(key, field, value)
        self._show_preview()

    def _teach(self, shape: str, *, known: bool) -> None:
        self._draft.teach(shape, known=known)
        self._show_preview()

    def _command(self) -> c.Paste:
        return self._draft.command(self.context.controller.head, self.controls.outcome.value())

    @property
    def _has_text(self) -> bool:
        """What is left of a paste waits until the outcome that stopped it has been given."""
        held = self.controls.view.turn.outcome_due and self._draft.done_by(self.context.controller.head)
        return bool(self.paste.text().strip()) and not held

    def _show_preview(self) -> None:
        has_text = self._has_text
        is_due = self._since < self.context.controller.head and not has_text
        told = self._told() if is_due else ("", "")
        self._previewed = self.context.ask(chat_preview.preview, self._command() if has_text else c.Paste(""))
        self.preview.show_preview(self._previewed)
        self.preview.setVisible(not any(told))
        for caption, part in zip((self.outcome, self._standing), told, strict=True):
            say_or_hide(caption, part)
        if is_due:
            self._following.start()
        self._effects.setVisible(bool(self._effects.text()) and not has_text)
        self.controls.refresh()
        # One button is the next thing: with text in the box, that is to apply it.
        self.confirm.setVisible(has_text)
        if has_text:
            self.controls.next.hide()
            self.controls.roll.hide()
        self._share_room()

    def _follow_outcome(self) -> None:
        """An outcome is read for its last result, and a preview from its first line."""
        hidden = self.outcome.geometry().bottom() + 1 - self._account.viewport().height()
        if self.outcome.isVisible():
            self._account.verticalScrollBar().setValue(hidden)

    def _told(self) -> tuple[str, str]:
        return self.context.ask(chat_outcome.since, self._since, self.language.value())

    def _confirm(self) -> None:
        if not self._has_text:
            go_on = self.controls.give_outcome if self.paste.text().strip() else self.controls.advance
            go_on()
            return
        if self._previewed.bare:
            self.controls.give_typed_outcome()
        command = self._command()
        if objection := self.context.controller.objection(command):
            # Selected, so that a die typed by hand takes its place.
            self.paste.selectAll()
            self.paste.setFocus()
            insist = (lambda: self._apply(command, force=True)) if objection.waivable else None
            explain(self.confirm, objection.reason, override=insist)
        else:
            self._apply(command)

    def _apply(self, command: c.Paste, *, force: bool = False) -> None:
        previewed = self._previewed
        if not self.context.controller.submit(command, force=force):
            return
        if previewed.done is None:
            self.paste.clear()
        else:
            self._draft.stop_at(self.context.controller.head, previewed.done)
            self._show_preview()
        due = self.controls.view.turn.outcome_due
        (self.controls.outcome if due else self.paste).setFocus()
        if previewed.seen and not force:
            words = ngettext(
                "{n} line was left out as pasted before.",
                "{n} lines were left out as pasted before.",
                previewed.seen,
            )
            tell(self, words.format(n=previewed.seen))

    def _wound(self) -> None:
        self.context.do(later(questions.wound_after_hit), self)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(joined(*self._told(), by="\n"))
        self._copied = self.context.controller.head
        if not self.controls.outcome.hasFocus():
            self.paste.setFocus()
        explain(self.paste, _("Copied, without secrets."))

    def _paste_anywhere(self) -> None:
        self.paste.setFocus()
        self.paste.paste()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the outcome is being written, the window still copies, and still takes pasted rolls."""
        if asks_for(event, QKeySequence.StandardKey.Paste):
            return self.context.ask(
                chat_preview.holds_a_roll, QGuiApplication.clipboard().text(), self._draft.shapes
            )
        return asks_for(event, QKeySequence.StandardKey.Copy) and not self.controls.outcome.hasSelectedText()

    def _keep_on_top(self) -> None:
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, self.on_top.value())
        self.show()

    def _row_menu(self, key: str, where: QPoint) -> None:
        self.context.do(later(menus.actor_menu, key), self, where)
