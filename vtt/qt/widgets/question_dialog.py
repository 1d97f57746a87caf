"""Any `Question`, as a dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from vtt.engine.actions import Outcome, Say
from vtt.engine.questions import AnyField, Buttons, Note, Number, Pick, Question, Tick, Words
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import button, heading, label, row
from vtt.qt.widgets.buttons_field import ButtonsField
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField, NumberField, TextField
from vtt.qt.widgets.notice import explain


def _widget_for(field: AnyField) -> QWidget:
    match field:
        case Number():
            return NumberField(field.low, field.high, field.value, field.label)
        case Buttons():
            return ButtonsField(field.options, field.label, field.columns)
        case Pick():
            return ChoiceField(field.options, field.label)
        case Tick():
            return FlagField(field.label)
        case Note():
            return heading() if field.tone == "heading" else label("", field.tone, wrap=True)
    line = TextField(field.hint)
    line.setAccessibleName(field.label or field.hint)
    line.setMinimumWidth(line.fontMetrics().horizontalAdvance(field.hint) + 20)
    return line


class _Ticks(QGridLayout):
    """A run of them has a grid of its own, so that they stand in columns."""

    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalSpacing(16)
        self._place = -1, 0

    def add(self, tick: QWidget, *, beside: bool) -> None:
        line, column = self._place
        self._place = (line, column + 1) if beside else (line + 1, 0)
        self.addWidget(tick, *self._place)


class QuestionDialog(Dialog):
    def __init__(self, parent: QWidget, question: Question, do: Callable[[Outcome], bool]) -> None:
        super().__init__(parent, question.title)
        self._question, self._do = question, do
        self.fields: dict[str, Any] = {name: _widget_for(field) for name, field in question.fields.items()}
        self._answering = [name for name, field in question.fields.items() if not isinstance(field, Note)]
        grid = self._grid()
        for name, field in question.fields.items():
            self._show(self.fields[name], field)
        for name in self._answering:
            self.fields[name].edited.connect(partial(self._revise, name))
        self._revise("")
        self.ask(grid, verb=question.verb or _("Apply"), confirm=self._answer)
        for name, field in question.fields.items():
            if isinstance(field, Buttons) and field.final:
                self.fields[name].clicked.connect(self.ok.click)
        if other := question.instead:
            self.last_row.insertWidget(0, button(other.label, lambda: self._swap_for(other.does), flat=True))
        first = self.fields[self._answering[0]]
        first.setFocus()
        if isinstance(first, NumberField | TextField):
            first.selectAll()

    def _swap_for(self, other: Outcome) -> None:
        self.reject()
        self._do(other)

    def _grid(self) -> QGridLayout:
        grid, line, ticks = QGridLayout(), QHBoxLayout(), None
        grid.setSpacing(6)
        grid.setColumnStretch(1, 1)
        for name, field in self._question.fields.items():
            widget = self.fields[name]
            widget.setParent(self)
            # A line that begins with a hidden one would begin with a gap.
            if isinstance(field, Tick) and (ticks is not None if field.beside else field.visible):
                if ticks is None:
                    grid.addLayout(ticks := _Ticks(), grid.rowCount(), 0, 1, 2)
                ticks.add(widget, beside=field.beside)
                continue
            ticks = None
            caption = label(field.label) if isinstance(field, Number | Pick | Words) and field.label else None
            if not field.beside:
                line, place = row(spacing=10), grid.rowCount()
                if caption:
                    grid.addWidget(caption, place, 0)
                    if isinstance(field, Buttons) and len(field.options) > field.columns:
                        caption.setAlignment(Qt.AlignmentFlag.AlignTop)
                        caption.setContentsMargins(0, 4, 0, 0)
                grid.addLayout(line, place, bool(caption), 1, 1 if caption else 2)
                # It takes the room only on a line of fields that cannot.
                line.addStretch(0)
            elif caption:
                line.insertWidget(line.count() - 1, caption)
            if caption:
                caption.setBuddy(widget)
            line.insertWidget(line.count() - 1, widget, not isinstance(field, Number))
        return grid

    def _show(self, widget: Any, field: AnyField) -> None:
        if isinstance(field, Note):
            widget.setText(field.label)
        else:
            if isinstance(field, Pick):
                widget.set_choices(field.options)
            if type(field) is not Pick or field.value in field.options:
                widget.set_value(field.value)
        widget.setEnabled(field.enabled)
        widget.setVisible(field.visible)

    def _answers(self) -> dict[str, Any]:
        return {name: self.fields[name].value() for name in self._answering}

    def _revise(self, edited: str) -> None:
        if self._question.revise:
            for name, field in self._question.revise(edited, self._answers()).items():
                self._show(self.fields[name], field)

    def _answer(self) -> bool:
        outcome = self._question.make(**self._answers())
        if isinstance(outcome, Say):
            explain(self.fields[outcome.field], outcome.text)
            return False
        return self._do(outcome)
