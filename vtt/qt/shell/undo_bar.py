"""Undo and redo, which act on what the user is looking at: the typing, else the page's own, else the game."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, runtime_checkable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from vtt.platform.i18n import _
from vtt.qt.art.style import running_application
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import button, literal, row

_LONGEST_STEP_NAME = 500


@runtime_checkable
class Undoable(Protocol):
    """Takes a step back, or with `redo` does it again. A name is None if there is no such step."""

    def retrace(self, *, redo: bool) -> None: ...
    def step_name(self, *, redo: bool) -> str | None: ...


class _Typing:
    def __init__(self, field: QLineEdit | QPlainTextEdit) -> None:
        self._field = field
        self._text = field if isinstance(field, QLineEdit) else field.document()
        # A line that has been entered is part of the game.
        self._counts = not isinstance(field, QLineEdit) or field.isModified()

    def retrace(self, *, redo: bool) -> None:
        (self._field.redo if redo else self._field.undo)()

    def step_name(self, *, redo: bool) -> str | None:
        available = self._text.isRedoAvailable() if redo else self._text.isUndoAvailable()
        return _("typing") if self._counts and available else None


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

    menu.aboutToShow.connect(lambda: write(history.step_name(redo=False), history.step_name(redo=True)))
    menu.aboutToHide.connect(write)


class UndoBar(QWidget):
    def __init__(self, screen: QWidget, on_show: Callable[[], Undoable]) -> None:
        super().__init__()
        self._screen, self._on_show = screen, on_show
        # Steps taken back since the typing last changed. They are redone before it is.
        self._beyond_typing = 0
        self.undo = button("", partial(self.retrace, redo=False), flat=True)
        self.redo = button("", partial(self.retrace, redo=True), flat=True)
        for control in (self.undo, self.redo):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(self.undo, self.redo, spacing=12))
        running_application().focusChanged.connect(self._follow_focus)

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

    def _history(self, redo: bool) -> Undoable:
        field, page = self._field(), self._on_show()
        if not field or (redo and self._beyond_typing and page.step_name(redo=True) is not None):
            return page
        return typing if (typing := _Typing(field)).step_name(redo=redo) else page

    def retrace(self, *, redo: bool) -> None:
        history = self._history(redo)
        if redo:
            self._beyond_typing = max(0, self._beyond_typing - 1)
        elif not isinstance(history, _Typing):
            self._beyond_typing += 1
        history.retrace(redo=redo)
        self.refresh()

    def step_name(self, *, redo: bool) -> str | None:
        return self._history(redo).step_name(redo=redo)

    def refresh(self) -> None:
        for control, arrow, verb, step in (
            (self.undo, "↶", _("Undo"), self.step_name(redo=False)),
            (self.redo, "↷", _("Redo"), self.step_name(redo=True)),
        ):
            text = f"{arrow} {_caption(verb, step)}"
            control.setEnabled(step is not None)
            control.setText(_fitted(self, text))
            control.setToolTip(plain_tooltip(text))
