"""Under a solo table: what is happening, what the player may do, and the key that plays on."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from vtt.features.solo.veil import Prompt
from vtt.platform.i18n import _
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.widgets.basics import button, column, literal, row
from vtt.qt.widgets.button_row import ButtonRow, Choice
from vtt.qt.widgets.fitted_text import FittedText


class SoloPanel(QFrame):
    def __init__(
        self, advance: Callable[[], object], step: Callable[[], object], chooser: QWidget, real: QWidget
    ) -> None:
        """`chooser` picks the hero's weapon or move, and `real` takes real cards or dice."""
        super().__init__()
        self.setObjectName("panel")
        # Its buttons come and go, and must never push the window off a small screen.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.title = FittedText(heading_font(1.15), "bright")
        self.terms = FittedText(body_font(text_size()), "muted")
        self.text = FittedText(body_font(text_size() * 1.2), "text", lines=1.65)
        self.odds = FittedText(body_font(text_size() * 0.95, italic=True), "muted")
        self.next = button("", advance, "primary")
        self.step = button(_("One step") + " · ↵", step)
        self.choices = ButtonRow(most=6, widest_text=190)
        for control in (self.next, self.step):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = row((self.title, 5), (self.terms, 5), chooser)
        top.addStrut(chooser.sizeHint().height())
        middle = row((self.text, 1), self.step, self.next)
        self.setLayout(
            column(top, middle, self.odds, row((real, 100), self.choices, None), spacing=2, margin=6)
        )

    def show_prompt(self, prompt: Prompt, next_step: str, choices: Sequence[Choice], *, steps: bool) -> None:
        self.title.say(prompt.title)
        self.terms.say(prompt.terms)
        self.terms.setVisible(bool(prompt.terms))
        self.text.say(prompt.text)
        self.odds.say(prompt.odds)
        self.next.setText(literal(f"{next_step} · {_('Space')}"))
        self.step.setVisible(steps)
        self.choices.offer(choices)
