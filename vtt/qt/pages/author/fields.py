"""Fields for the parts of a scene."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from vtt.platform.i18n import Text
from vtt.qt.widgets.basics import Part, literal, row
from vtt.qt.widgets.fields import ChoiceField, Holding, ProseField
from vtt.qt.widgets.forms import Form, captioned


class Nested(QWidget):
    """A struct within a struct. `make` binds its form and returns its widgets."""

    edited = Signal()

    def __init__(self, value: Any, make: Callable[[Form], Sequence[Part]]) -> None:
        super().__init__()
        self.form = Form(value, self)
        self.form.edited.connect(self.edited)
        self.setLayout(row(*make(self.form)))

    def value(self) -> Any:
        return self.form.value()

    def set_value(self, value: Any) -> None:
        self.form.load(value)


def nested(form: Form, name: str, make: Callable[[Form], Sequence[Part]]) -> Nested:
    return form.bind(name, Nested(getattr(form.value(), name), make))


class Paragraphs(ProseField):
    """A pack joins single lines, so each line that is typed is kept as a paragraph."""

    def value(self) -> Text:
        text = super().value()
        return text if text is self._value or isinstance(text, dict) else re.sub(r"\s*\n\s*", "\n\n", text)


def grow_with_text(field: ProseField, fewest: int, most: int) -> None:
    """In lines. It takes spare room too."""

    def fit() -> None:
        lines = min(most, max(fewest, round(field.document().size().height())))
        field.setMinimumHeight(field.fontMetrics().lineSpacing() * lines + 16)

    field.setMaximumHeight(2000)
    field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    field.document().documentLayout().documentSizeChanged.connect(fit)
    fit()


def titled(field: QLineEdit) -> list[Part]:
    """For one that is mostly left empty, where a placeholder would only repeat its caption."""
    field.setPlaceholderText("")
    return captioned(field)


class KeyChoice(ChoiceField):
    """A key that is not among the choices stays, so that opening a scene changes nothing."""

    def __init__(self, choices: Callable[[], Mapping[str, str]], name: str) -> None:
        super().__init__({}, name)
        self._choices = choices
        self.narrow(14)

    def set_value(self, value: str | None) -> None:
        if value is not None:
            choices = {**self._choices()}
            choices.setdefault(value, value)
            self._values = list(choices)
            self.clear()
            self.addItems(list(choices.values()))
            super().set_value(value)

    def showPopup(self) -> None:
        self.set_value(self.value())
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()


class Summary(Holding, QPushButton):
    """A button that holds a value and tells it, in whatever room it is given."""

    def __init__(self, name: str, words: Callable[[Any], str], press: Callable[["Summary"], object]) -> None:
        super().__init__()
        self._words = words
        self.setAccessibleName(name)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(110)
        self.clicked.connect(lambda: press(self))

    def show_value(self) -> None:
        self.setText(literal(self._words(self._value) or self.accessibleName()))

    def paintEvent(self, _event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionButton())
        option.text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() - 20
        )
        painter = QStylePainter(self)
        painter.drawControl(QStyle.ControlElement.CE_PushButton, option)
        QPainter.end(painter)
