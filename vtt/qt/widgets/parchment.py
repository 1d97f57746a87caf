"""The parts of a sheet that looks like the back of a card, and is written on where it is read."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLayout, QVBoxLayout, QWidget
from shiboken6 import delete

from vtt.display import Suit
from vtt.features.hero_guide import Score
from vtt.platform.i18n import _
from vtt.platform.resources import ASSETS
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import text_size
from vtt.qt.art.suits import paint_suit
from vtt.qt.art.theme import faded, theme
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import Part, column, heading, label, row, style_when_shown
from vtt.qt.widgets.fields import NumberField
from vtt.qt.widgets.forms import Form

_HEXA = QColor.NameFormat.HexArgb


def _ink() -> str:
    c = theme()
    faint, rule, wash = (faded(c.ink, opacity).name(_HEXA) for opacity in (0.62, 0.22, 0.08))
    # With the dot, a rule leaves out tooltips, which are labels too.
    return f"""
    QFrame#page {{ background: {c.paper}; border: 1px solid {c.accent}; }}
    QFrame#band {{ background: {c.band}; }}
    .QLabel, QCheckBox {{ color: {c.ink}; }}
    .QLabel[tone="muted"] {{ color: {faint}; }}
    .QLabel[tone="bad"], .QLabel[tone="heading"] {{ color: {c.band}; }}
    QFrame#band .QLabel, QFrame#band QPushButton {{ color: {c.paper}; }}
    QLineEdit, QPlainTextEdit, QComboBox {{
        background: transparent; color: {c.ink}; placeholder-text-color: {faint}; padding: 0 2px;
        border: none; border-bottom: 1px solid {rule}; border-radius: 0;
    }}
    QPlainTextEdit, QLineEdit#score {{ border-color: transparent; }}
    QLineEdit:hover, QPlainTextEdit:hover, QComboBox:hover, QPushButton:hover {{ background: {wash}; }}
    QLineEdit:focus, QLineEdit#score:focus, QPlainTextEdit:focus, QComboBox:focus {{
        background: #a0ffffff; border-color: {c.band};
    }}
    QComboBox:disabled, QCheckBox:disabled {{ color: {faint}; }}
    QComboBox::down-arrow {{ image: url("{(ASSETS / "marks" / "down-ink.svg").as_posix()}"); }}
    QComboBox::down-arrow:disabled {{ image: none; }}
    TagsField {{ color: {faint}; font-style: italic; }}
    QFrame#band .QLabel[tone="muted"] {{ font-style: italic; }}
    QComboBox QAbstractItemView {{ color: {c.text}; }}
    QCheckBox::indicator:unchecked {{ background: transparent; border-color: {faint}; }}
    QPushButton {{ background: transparent; color: {c.ink}; border-color: transparent; padding: 0 5px; }}
    QPushButton:hover, QPushButton:focus {{ border-color: {c.accent}; }}
    """


def page(*parts: Part) -> QFrame:
    made = QFrame()
    made.setObjectName("page")
    style_when_shown(made, _ink())
    made.setLayout(column(*parts, spacing=0))
    return made


def _band(section: QLayout) -> None:
    """Sets a column's first row, which is its title, on a band."""
    assert isinstance(section, QVBoxLayout)
    first = section.takeAt(0)
    title = first.layout() if first else None
    assert title is not None
    title.setParent(None)
    title.setContentsMargins(10, 0, 4, 0)
    band = QFrame()
    band.setObjectName("band")
    band.setLayout(title)
    band.setFixedHeight(band.fontMetrics().height() + 4)
    body = column(spacing=2, margin=(10, 4, 8, 7))
    while item := section.takeAt(0):
        if (inner := item.layout()) is not None:
            inner.setParent(None)
            body.addLayout(inner)
        elif widget := item.widget():
            # While the old item lives, the new one never hears that its widget has grown.
            delete(item)
            body.addWidget(widget)
    section.setSpacing(0)
    section.addWidget(band)
    section.addLayout(body)


def on_paper(section: QLayout | QWidget) -> Part:
    """A titled list that was made for any editor."""
    layout = section if isinstance(section, QLayout) else section.layout()
    assert layout is not None
    _band(layout)
    return section


def block(title: str, *parts: Part, aside: Sequence[Part] = ()) -> Part:
    return on_paper(column(row(heading(title), None, *aside), *parts))


def prose(*fields: Part) -> QLayout:
    """At the head of a page, as a card's description is."""
    return row(*fields, margin=(8, 3, 8, 0))


def rule() -> QFrame:
    """Between two columns of a page."""
    made = QFrame()
    made.setFixedWidth(1)
    made.setStyleSheet(f"background: {theme().accent}")
    return made


class _Sign(QWidget):
    def __init__(self, suit: Suit) -> None:
        super().__init__()
        self._suit = suit
        self.setFixedSize(text_size() * 3 // 2, text_size() * 2)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            paint_suit(painter, self._suit, QRectF(self.rect()).center(), self.width() * 0.9)


def score_field(form: Form, field: str, score: Score) -> QHBoxLayout:
    """A large number, after its suit if it has one."""
    number: NumberField = form.number(field, _(score.name))
    number.setObjectName("score")
    number.setFont(body_font(text_size() * 1.8, bold=True))
    number.setFixedWidth(number.fontMetrics().horizontalAdvance("00" if score.suit else "000") + 10)
    number.setToolTip(plain_tooltip(_(score.purpose)))
    return row(*([_Sign(score.suit)] if score.suit else []), number, spacing=0)


def scores(form: Form, titles: Mapping[str, Score]) -> QLayout:
    """Side by side, each above its name."""
    cells: list[Part] = []
    for field, score in titles.items():
        caption = label(_(score.name))
        caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        caption.setToolTip(plain_tooltip(_(score.purpose)))
        cells.append(
            (column(row(None, score_field(form, field, score), None, spacing=0), caption, spacing=0), 1)
        )
    return row(*cells, spacing=6)
