"""Undo and redo, which act on what the user is looking at: the typing, else the page's own, else the game."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit, QWidget

from vtt.platform.i18n import _
from vtt.qt.controller import Controller
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import button, literal, row

_LONGEST_STEP_NAME = 340


@runtime_checkable
class Undoable(Protocol):
    """A name is None if there is no such step."""

    def take_back(self) -> None: ...
    def do_again(self) -> None: ...
    def undo_name(self) -> str | None: ...
    def redo_name(self) -> str | None: ...


class _Typing:
    def __init__(self, field: QLineEdit | QPlainTextEdit) -> None:
        self._field = field
        self._text = field if isinstance(field, QLineEdit) else field.document()
        # A line that has been entered is part of the game.
        self._counts = not isinstance(field, QLineEdit) or field.isModified()

    def take_back(self) -> None:
        self._field.undo()

    def do_again(self) -> None:
        self._field.redo()

    def undo_name(self) -> str | None:
        return _("typing") if self._counts and self._text.isUndoAvailable() else None

    def redo_name(self) -> str | None:
        return _("typing") if self._counts and self._text.isRedoAvailable() else None


class GameHistory:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def take_back(self) -> None:
        self._controller.undo()

    def do_again(self) -> None:
        self._controller.redo()

    def undo_name(self) -> str | None:
        return self._controller.undo_name()

    def redo_name(self) -> str | None:
        return self._controller.redo_name()


def _caption(verb: str, step: str | None) -> str:
    return f"{verb}: {step}" if step else verb


def _fitted(where: QWidget, text: str) -> str:
    return literal(where.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, _LONGEST_STEP_NAME))


def name_steps_in(menu: QMenu, history: Undoable) -> None:
    """Its first two entries, while it is open. The sheet of keys has their plain names."""
    undo, redo = menu.actions()[:2]

    def write(undone: str | None = None, redone: str | None = None) -> None:
        undo.setText(_fitted(menu, _caption(_("Undo"), undone)))
        redo.setText(_fitted(menu, _caption(_("Redo"), redone)))

    menu.aboutToShow.connect(lambda: write(history.undo_name(), history.redo_name()))
    menu.aboutToHide.connect(write)


class UndoBar(QWidget):
    def __init__(self, screen: QWidget, on_show: Callable[[], Undoable]) -> None:
        super().__init__()
        self._screen, self._on_show = screen, on_show
        # Steps taken back since the typing last changed. They are redone before it is.
        self._beyond_typing = 0
        self.undo, self.redo = button("", self.take_back, flat=True), button("", self.do_again, flat=True)
        for control in (self.undo, self.redo):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(self.undo, self.redo, spacing=12))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def _field(self) -> QLineEdit | QPlainTextEdit | None:
        # The screen's, since an open menu has the keyboard.
        focus = self._screen.focusWidget()
        return focus if isinstance(focus, QLineEdit | QPlainTextEdit) and focus.isVisible() else None

    def _follow_focus(self) -> None:
        if field := self._field():
            field.textChanged.connect(self._typed, Qt.ConnectionType.UniqueConnection)
        self.refresh()

    def _typed(self) -> None:
        if self.sender() is self._field():
            self._beyond_typing = 0
        self.refresh()

    def _to_undo(self) -> Undoable:
        field = self._field()
        return typing if field and (typing := _Typing(field)).undo_name() else self._on_show()

    def _to_redo(self) -> Undoable:
        field, page = self._field(), self._on_show()
        if not field or (self._beyond_typing and page.redo_name() is not None):
            return page
        return typing if (typing := _Typing(field)).redo_name() else page

    def take_back(self) -> None:
        history = self._to_undo()
        self._beyond_typing += not isinstance(history, _Typing)
        history.take_back()
        self.refresh()

    def do_again(self) -> None:
        history = self._to_redo()
        self._beyond_typing = max(0, self._beyond_typing - 1)
        history.do_again()
        self.refresh()

    def undo_name(self) -> str | None:
        return self._to_undo().undo_name()

    def redo_name(self) -> str | None:
        return self._to_redo().redo_name()

    def refresh(self) -> None:
        for control, arrow, verb, step in (
            (self.undo, "↶", _("Undo"), self.undo_name()),
            (self.redo, "↷", _("Redo"), self.redo_name()),
        ):
            text = f"{arrow} {_caption(verb, step)}"
            control.setEnabled(step is not None)
            control.setText(_fitted(self, text))
            control.setToolTip(plain_tooltip(text))
