"""Input fields with one interface: `value`, `set_value`, and `edited` for the user's own changes."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, cast

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QPlainTextEdit, QWidget

from vtt.engine.errors import UserError
from vtt.engine.typed_numbers import read_number
from vtt.platform.i18n import Text, _, localise, rewritten, signed
from vtt.qt.widgets.basics import literal
from vtt.qt.widgets.line_edit import ENTER, LineEdit, asks_for_history, stop_this_click
from vtt.qt.widgets.notice import explain, saving


class Field(Protocol):
    @property
    def edited(self) -> Any: ...

    def value(self) -> Any: ...

    def set_value(self, value: Any) -> None: ...


class Holding:
    """Makes a field of a widget that shows its value in `show_value`."""

    edited = Signal()
    _value: Any = None

    def value(self) -> Any:
        return self._value

    def set_value(self, value: Any) -> None:
        self._value = value
        self.show_value()

    def show_value(self) -> None:
        cast(QWidget, self).update()

    def change(self, value: Any) -> None:
        self.set_value(value)
        cast(Field, self).edited.emit()


class NumberField(LineEdit):
    """Not a spin box, which swallows a wrong key without a word."""

    edited = Signal()
    abandoned = Signal()

    def __init__(self, low: int, high: int, value: int = 0, name: str = "") -> None:
        super().__init__()
        self._low, self._high = low, high
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0000") + 14)
        self.setAccessibleName(name)
        self.set_value(value)

    def set_range(self, low: int, high: int) -> None:
        self._low, self._high = low, high

    def value(self) -> int:
        return self._value

    def set_value(self, value: int) -> None:
        self._value = value
        text = signed(value) if self._low < 0 and value else str(value)
        # Qt repaints even for the same text.
        if text != self.text() or self.isModified():
            self.setText(text)

    def accept_text(self) -> bool:
        try:
            value = read_number(self.text(), self._low, self._high)
        except UserError as error:
            self.set_value(self._value)
            explain(self, str(error))
            return False
        self._change_to(value)
        return True

    def step(self, amount: int) -> None:
        self._change_to(max(self._low, min(self._high, self._value + amount)))

    def _change_to(self, value: int) -> None:
        changed = value != self._value
        self.set_value(value)
        if changed:
            with saving(self):
                self.edited.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        leaving = event.reason() != Qt.FocusReason.PopupFocusReason
        if leaving and not self.accept_text() and event.reason() == Qt.FocusReason.MouseFocusReason:
            stop_this_click(self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # A number is replaced far more often than it is amended.
        if not self.isModified() and not self.hasSelectedText():
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Up else -1)
        elif event.key() == Qt.Key.Key_Escape:
            self.set_value(self._value)
            self.abandoned.emit()
            event.ignore()
        # A dialog must not take Enter as its OK while the number is wrong.
        elif event.key() not in ENTER or self.accept_text():
            super().keyPressEvent(event)


class TextField(LineEdit):
    edited = Signal()

    def __init__(self, placeholder: str = "", suggestions: Iterable[str] = ()) -> None:
        super().__init__(placeholder)
        if names := list(suggestions):
            self.setCompleter(QCompleter(names, self))
            self.completer().setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.set_value("")
        self.editingFinished.connect(self._finish)

    def words_for(self, value: Any) -> str:
        return localise(value)

    def value_of(self, typed: str) -> Any:
        return typed

    def value(self) -> Any:
        """An untouched text keeps its translations."""
        typed = self.text().strip()
        return self._value if typed == self.words_for(self._value) else self.value_of(typed)

    def set_value(self, value: Any) -> None:
        self._value = value
        self.setText(self.words_for(value))
        self.setCursorPosition(0)

    def _finish(self) -> None:
        self.setModified(False)
        if self.value() != self._value:
            self._value = self.value()
            with saving(self):
                self.edited.emit()


class TermField(TextField):
    """Shows a term of the rules in the user's language, knows it again when typed, and takes any other."""

    def __init__(
        self,
        placeholder: str,
        known: Iterable[str],
        name_of: Callable[[str], str],
        key_of: Callable[[str], str],
    ) -> None:
        """`name_of` gives an unknown term back as it is."""
        self._name_of, self._key_of = name_of, key_of
        super().__init__(placeholder, map(name_of, known))

    def words_for(self, value: str) -> str:
        return self._name_of(value)

    def value_of(self, typed: str) -> str:
        return typed if self._name_of(key := self._key_of(typed)) == key else key


class ListField(TextField):
    """Short texts separated by commas."""

    def words_for(self, value: Iterable[Text]) -> str:
        return ", ".join(map(localise, value))

    def value_of(self, typed: str) -> tuple[Text, ...]:
        known = {localise(text): text for text in self._value}
        return tuple(known.get(word, word) for word in map(str.strip, typed.split(",")) if word)


class ProseField(QPlainTextEdit):
    edited = Signal()

    def __init__(self, placeholder: str = "", lines: int = 3) -> None:
        super().__init__()
        self._value: Text = ""
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.setTabChangesFocus(True)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 16)

    def value(self) -> Text:
        return rewritten(self._value, self.toPlainText().strip())

    def set_value(self, value: Text) -> None:
        self._value = value
        self.setPlainText(localise(value))

    def event(self, event: QEvent) -> bool:
        if asks_for_history(event) and self.value() == self._value and not self.document().isRedoAvailable():
            event.ignore()
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.value() != self._value:
            self._value = self.value()
            self.edited.emit()


class ChoiceField(QComboBox):
    edited = Signal()

    def __init__(self, choices: Mapping[Any, str], name: str = "") -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.set_choices(choices)
        self.activated.connect(self.edited)

    def narrow(self, letters: int) -> "ChoiceField":
        """For choices that users name, which may be of any length."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        return self

    def set_choices(self, choices: Mapping[Any, str]) -> None:
        if list(choices.items()) != [(value, self.itemText(n)) for n, value in enumerate(self._values)]:
            chosen = self.value()
            self._values = list(choices)
            self.clear()
            self.addItems(list(choices.values()))
            self.set_value(chosen)

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def set_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a page must not change the choices that pass under the pointer.
        event.ignore()


class OpenChoice(ChoiceField):
    """Keeps a value that a pack wrote even if the list lacks it."""

    def __init__(self, choices: dict[str, str], name: str) -> None:
        self._choices = choices
        super().__init__(choices, name)

    def set_value(self, value: str | None) -> None:
        if value is not None and value not in self._choices:
            self._choices = self._choices | {value: value}
            self.set_choices(self._choices)
        super().set_value(value)


class FlagField(QCheckBox):
    edited = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(literal(text))
        self.clicked.connect(self.edited)

    def value(self) -> bool:
        return self.isChecked()

    def set_value(self, value: bool) -> None:
        self.setChecked(value)


def holds_a_name(field: LineEdit) -> bool:
    """If not, it asks for one."""
    if not (named := bool(field.text().strip())):
        explain(field, _("Give it a name."))
    return named
