"""What a paste would do, as rows whose every word can be changed."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy, QWidget

from vtt.engine.actions import Action
from vtt.games.newreality.views.chat_choices import Amount
from vtt.games.newreality.views.chat_preview import Preview, Row
from vtt.platform.i18n import _, joined
from vtt.qt.context.context import Context
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import (
    column,
    discard,
    heading,
    label,
    literal,
    row,
    say_or_hide,
    set_tone,
    yielding,
)
from vtt.qt.widgets.fields import FlagField, NumberField
from vtt.qt.widgets.shortening import shortened

_MOST_WORDS, _PADDING, _NEVER_CUT = 3, 16, 116


class _Word(QPushButton):
    """It gives up letters from its middle rather than widen the window, so a mob keeps its number."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.action = Action("")
        self.setFlat(True)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: context.press(self, self.action.does))

    def offer(self, action: Action | None) -> None:
        self.action = action or Action("")
        self.setVisible(action is not None)
        self.setAccessibleName(self.action.hint or self.action.label)
        self.setToolTip(plain_tooltip(joined(self.action.hint, self.action.label, by=": ")))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.action.does else Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.action.does)
        self.updateGeometry()
        self._fit()

    @property
    def _arrow(self) -> str:
        return " ▾" if isinstance(self.action.does, list) else ""

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.action.label + self._arrow) + _PADDING + 2
        return QSize(width, self.fontMetrics().height() + 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(_NEVER_CUT, 100))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        room = self.width() - _PADDING - metrics.horizontalAdvance(self._arrow)
        self.setText(literal(shortened(self.action.label, metrics, room)) + self._arrow)


class _Amount(QWidget):
    def __init__(self, amount: Amount) -> None:
        super().__init__()
        self.field = NumberField(amount.low, amount.high, amount.value, amount.name)
        self.field.setFixedWidth(self.fontMetrics().horizontalAdvance("000") + 10)
        self.setToolTip(amount.name)
        self.setLayout(row(label(amount.caption, "muted"), self.field, spacing=3))


class _RowPanel(QFrame):
    # With the field of the correction, and its new value.
    corrected = Signal(str, object)
    finished = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.use = FlagField("")
        self.use.setAccessibleName(_("Use this line"))
        self.use.edited.connect(lambda: self.corrected.emit("use", self.use.value()))
        self.use.edited.connect(self.finished)
        self.words = [_Word(context) for _place in range(_MOST_WORDS)]
        self._quote, self._flag = (yielding(label("", tone, wrap=True)) for tone in ("muted", "bad"))
        self._result, self._sums = yielding(label("", wrap=True)), yielding(label("", "muted", wrap=True))
        self._amounts: dict[str, _Amount] = {}
        self._numbers = row(spacing=6)
        texts = column(self._quote, self._result, self._sums, self._flag, spacing=0, margin=(7, 0, 0, 0))
        body = column(row(*self.words, None, spacing=0), row((texts, 1), self._numbers), spacing=0)
        self.setLayout(row(self.use, (body, 1), spacing=0, margin=(6, 2, 6, 3)))

    def show_row(self, shown: Row) -> None:
        self.use.setVisible(shown.used is not None)
        self.use.set_value(bool(shown.used))
        self.setToolTip(plain_tooltip(shown.hint))
        for place, word in enumerate(self.words):
            word.offer(shown.choices[place] if place < len(shown.choices) else None)
        texts = {
            self._quote: shown.quote,
            self._result: shown.result,
            self._sums: shown.sums,
            self._flag: shown.flag,
        }
        for caption, text in texts.items():
            say_or_hide(caption, text)
        set_tone(self._result, shown.tone if shown.tone in ("good", "bad") else "heading")
        self._show_amounts(shown.amounts)

    def _show_amounts(self, amounts: Sequence[Amount]) -> None:
        for place, amount in enumerate(amounts):
            if amount.field not in self._amounts:
                made = self._amounts[amount.field] = _Amount(amount)
                made.field.edited.connect(partial(self._correct, amount.field))
                made.field.returnPressed.connect(self.finished)
                self._numbers.insertWidget(place, made)
            self._amounts[amount.field].field.set_value(amount.value)
        for field, made in self._amounts.items():
            made.setVisible(any(amount.field == field for amount in amounts))

    def _correct(self, field: str) -> None:
        self.corrected.emit(field, self._amounts[field].field.value())


class PastePreview(QWidget):
    # With the row's key, the field of its correction, and the new value.
    corrected = Signal(str, str, object)
    # The keyboard can go back to the text.
    finished = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.rows: dict[str, QWidget] = {}
        self._shown: dict[str, Row] = {}
        self.message = yielding(label("", "muted", wrap=True))
        self._column = column(spacing=3)
        self.setLayout(column(self._column, self.message, spacing=4))

    def show_preview(self, preview: Preview) -> None:
        """Rows outlive a correction, so that the one being edited keeps the focus."""
        before, self._shown = self._shown, {shown.key: shown for shown in preview.rows}
        for key in self.rows.keys() - self._shown.keys():
            gone = self.rows.pop(key)
            gone.blockSignals(True)
            self._column.removeWidget(gone)
            discard(gone)
        for place, (key, shown) in enumerate(self._shown.items()):
            made = self.rows[key] = self.rows.get(key) or self._make(shown)
            if self._column.indexOf(made) != place:
                self._column.removeWidget(made)
                self._column.insertWidget(place, made)
            if isinstance(made, _RowPanel) and shown != before.get(key):
                made.show_row(shown)
            elif isinstance(made, QLabel):
                made.setText(shown.caption)
        say_or_hide(self.message, preview.message)

    def _make(self, shown: Row) -> QWidget:
        if shown.caption:
            return yielding(heading(scale=0.95))
        made = _RowPanel(self._context)
        made.corrected.connect(partial(self.corrected.emit, shown.key))
        made.finished.connect(self.finished)
        return made
