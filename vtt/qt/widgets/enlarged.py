"""A card held up close, on the master's screen only."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import Face
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import text_size
from vtt.qt.widgets.basics import column, heading, label, row
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog


class EnlargedCard(Dialog):
    def __init__(
        self,
        parent: QWidget,
        pictures: Pictures,
        title: str,
        faces: Sequence[Face],
        notes: Sequence[tuple[str, str]] = (),
    ) -> None:
        super().__init__(parent, title)
        width = max(240, min(parent.window().height() - 150, 900) * 5 // 7)
        self.panels = [CardPanel(pictures, width) for _face in faces]
        for panel, face in zip(self.panels, faces, strict=True):
            panel.show_face(face)
        cards, words = row(*self.panels, spacing=18), column(None, spacing=10)
        for name, text in notes:
            story = label(text, wrap=True)
            story.setFont(body_font(text_size() * 1.3))
            story.setFixedWidth(width)
            words.addWidget(heading(name, 1.2))
            words.addWidget(story)
            words.addStretch(1)
        if notes:
            cards.addLayout(words)
        self.ask(cards, verb=_("Close"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The key that opened it.
        if event.key() == Qt.Key.Key_Z and not event.isAutoRepeat():
            self.accept()
        else:
            super().keyPressEvent(event)
