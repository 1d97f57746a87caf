"""A column of large buttons, each with its number key."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from vtt.campaign.views.adventure import Offer
from vtt.engine.actions import Outcome
from vtt.features.adventure.checking import MOST_CHOICES
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import text_size
from vtt.qt.widgets.basics import column, discard, heading, label, row


class ChoiceButton(QPushButton):
    """A button's own text cannot wrap, so labels carry it."""

    def __init__(self, number: int, offer: Offer, do: Callable[[Outcome], object]) -> None:
        super().__init__()
        key, words = heading(str(number), 1.35), label(offer.text, wrap=True)
        self.note = label(offer.note, offer.tone, wrap=True)
        key.setFixedWidth(text_size() * 5 // 4)
        words.setFont(body_font(text_size() * 1.14))
        self._inside = row(key, (column(words, self.note, spacing=0), 1), margin=(14, 4, 12, 4))
        self.setLayout(self._inside)
        self.note.setVisible(bool(offer.note))
        for part in (key, words, self.note):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName(offer.text)
        self.setAccessibleDescription(offer.note)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(text_size() * 5 // 2)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # Enter presses the one with the focus, as it would in a dialog.
        self.setAutoDefault(True)
        self.setEnabled(not offer.closed)
        self.clicked.connect(lambda: do(offer.does))
        self._starts_fight = offer.starts_fight

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space is pressed ahead, and so never starts a fight."""
        if not (self._starts_fight and event.key() == Qt.Key.Key_Space):
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return self._inside.sizeHint()


class Choices(QWidget):
    def __init__(self, do: Callable[[Outcome], object]) -> None:
        super().__init__()
        self._do = do
        self.buttons: list[ChoiceButton] = []
        self._offers: Sequence[Offer] = ()
        self._column = column(spacing=5)
        self.setLayout(self._column)
        for index in range(MOST_CHOICES):
            QShortcut(QKeySequence(str(index + 1)), self, partial(self.press, index)).setAutoRepeat(False)

    def offer(self, offers: Sequence[Offer]) -> None:
        for old in self.buttons:
            if old.hasFocus():
                # Or the focus would slide to a new choice, and a second Space would take it unread.
                self.setFocus()
            self._column.removeWidget(old)
            discard(old)
        self._offers, numbered = offers, enumerate(offers, start=1)
        self.buttons = [ChoiceButton(number, one, self._do) for number, one in numbered if not one.laid_out]
        previous: QWidget = self
        for new in self.buttons:
            self._column.addWidget(new)
            new.show()
            QWidget.setTabOrder(previous, new)
            previous = new

    def press(self, index: int) -> None:
        if index < len(self._offers) and not self._offers[index].closed:
            self._do(self._offers[index].does)
