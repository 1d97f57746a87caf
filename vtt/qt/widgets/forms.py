"""Fields bound to a frozen struct, and lists of such structs."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from vtt.engine.field_types import fields
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import Part, button, column, discard, holder, label, row
from vtt.qt.widgets.fields import Field, NumberField

F = TypeVar("F", bound=Field)


@cache
def _limits(struct_type: type, name: str) -> tuple[int, int]:
    """From the struct's own annotation, so that a pack and an editor accept the same numbers."""
    number = msgspec.inspect.type_info(next(one.type for one in fields(struct_type) if one.name == name))
    assert isinstance(number, msgspec.inspect.IntType)
    return number.ge or 0, 999 if number.le is None else number.le


class Form(QObject):
    edited = Signal()

    def __init__(self, value: Any, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._base = value
        self.fields: dict[str, Any] = {}

    def bind(self, name: str, field: F) -> F:
        self.fields[name] = field
        field.set_value(getattr(self._base, name))
        field.edited.connect(self.edited)
        return field

    def number(self, name: str, title: str = "") -> NumberField:
        return self.bind(name, NumberField(*_limits(self._base.__class__, name), name=title))

    def numbers(self, titles: dict[str, str], columns: int = 2) -> QGridLayout:
        return labelled(((title, self.number(name, title)) for name, title in titles.items()), columns)

    def value(self) -> Any:
        return msgspec.structs.replace(
            self._base, **{name: field.value() for name, field in self.fields.items()}
        )

    def load(self, value: Any) -> None:
        """Touches only the fields that differ, so the cursor stays where the user has it."""
        self._base = value
        for name, field in self.fields.items():
            if field.value() != getattr(value, name):
                field.set_value(getattr(value, name))


def captioned(field: QWidget) -> list[Part]:
    """A placeholder stops naming a field once it is filled."""
    return [label(field.accessibleName(), "muted"), field]


def labelled(pairs: Iterable[tuple[str, QWidget]], columns: int = 1) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(5)
    pairs = list(pairs)
    # Numbers have a fixed width, so among them alone it is the captions that take the spare room.
    only_numbers = all(isinstance(field, NumberField) for _title, field in pairs)
    for index, (title, field) in enumerate(pairs):
        line, place = divmod(index, columns)
        caption = label(title)
        caption.setBuddy(field)
        if only_numbers and columns > 1:
            # Or a number would sit closer to the next caption than to its own.
            caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        grid.addWidget(caption, line, place * 2)
        grid.addWidget(field, line, place * 2 + 1)
        grid.setColumnStretch(place * 2 + (not only_numbers), 1)
    return grid


class RowsField(QWidget):
    """A tuple of structs, a row each. `make_row` binds a row's form and returns its widgets."""

    edited = Signal()

    def __init__(self, make_row: Callable[[Form], Sequence[Part]], empty: str = "") -> None:
        super().__init__()
        self._make_row = make_row
        self.rows: list[tuple[Form, QWidget]] = []
        self._empty = label(empty, "muted", wrap=True)
        self._column = column(self._empty, spacing=3)
        self.setLayout(self._column)

    def value(self) -> tuple[Any, ...]:
        return tuple(form.value() for form, _widget in self.rows)

    def set_value(self, values: Sequence[Any]) -> None:
        old, self.rows = self.rows, []
        for form, widget in old:
            # A field that loses the focus as it goes must not report an edit.
            form.blockSignals(True)
            discard(widget)
        for value in values:
            self._add_row(value)
        self._empty.setVisible(not values and bool(self._empty.text()))

    def _add_row(self, value: Any) -> None:
        form = Form(value)
        remove = button("×", lambda: self._remove(form), flat=True, name=_("Remove"))
        widget = holder(row(*self._make_row(form), remove, spacing=4))
        form.setParent(widget)
        form.edited.connect(self.edited)
        self.rows.append((form, widget))
        self._column.addWidget(widget)

    def position(self, form: Form) -> int:
        return [other for other, _widget in self.rows].index(form)

    def change(self, values: Sequence[Any]) -> None:
        self.set_value(values)
        self.edited.emit()

    def append(self, value: Any, to_type: str = "name") -> None:
        """`to_type` is the field that is left to fill in, and takes the keys if the row has it."""
        self.change((*self.value(), value))
        if self.rows and (field := self.rows[-1][0].fields.get(to_type)):
            field.setFocus()
            field.selectAll()

    def put(self, position: int, value: Any) -> None:
        values = self.value()
        self.change((*values[:position], value, *values[position + 1 :]))

    def _remove(self, gone: Form) -> None:
        self.change([form.value() for form, _widget in self.rows if form is not gone])
