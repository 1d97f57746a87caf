"""The sheet of paper on which a scene is read."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from vtt.campaign.views.adventure import Voice
from vtt.platform.i18n import _
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.theme import theme
from vtt.qt.widgets.basics import column, discard, holder, label


class Leaf(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self._passages: Sequence[tuple[Voice, str]] = ()
        self._labels: list[QLabel] = []
        self._column = column(None, spacing=7, margin=(26, 14, 26, 12))
        self._paper = holder(self._column)
        self.setWidget(self._paper)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(_("The story"))
        self.setMinimumHeight(text_size() * 8)
        self.verticalScrollBar().rangeChanged.connect(self._show_news)
        c = theme()
        self.setStyleSheet(f"""
            QScrollArea {{ background: {c.paper}; border: 2px solid {c.line}; border-radius: 6px; }}
            QScrollArea:focus {{ border-color: {c.bright}; }}
            QScrollArea QWidget {{ background: transparent; color: {c.ink}; }}
            QScrollArea QLabel[tone="title"], QScrollArea QLabel[tone="aside"],
            QScrollArea QLabel[tone="turn"], QScrollArea QLabel[tone="gains"] {{ color: {c.band}; }}
        """)

    def write(self, passages: Sequence[tuple[Voice, str]]) -> None:
        if passages == self._passages:
            return
        self._passages, size = passages, text_size()
        fonts = {
            "title": heading_font(1.7),
            "turn": heading_font(1.12),
            "story": body_font(size * 1.27),
            "past": body_font(size * 1.08),
            "aside": body_font(size * 1.27, italic=True),
            "news": body_font(size * 1.1),
            "gains": body_font(size * 1.05, bold=True),
        }
        for old in self._labels:
            self._column.removeWidget(old)
            discard(old)
        paragraphs = [(voice, part) for voice, text in passages for part in text.split("\n\n") if part]
        self._labels = [label(text, voice, wrap=True) for voice, text in paragraphs]
        for place, (new, (voice, _text)) in enumerate(zip(self._labels, paragraphs, strict=True)):
            new.setFont(fonts[voice])
            self._column.insertWidget(place, new)
            new.show()
        self.setAccessibleDescription("\n".join(text for _voice, text in paragraphs))
        self._show_news()

    def _show_news(self) -> None:
        """It is at the top, unless it follows a scene that has already been read."""
        bar = self.verticalScrollBar()
        bar.setValue(bar.maximum() if any(voice == "past" for voice, _text in self._passages) else 0)
