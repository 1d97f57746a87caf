"""The look of the book's leaf, the one light surface of the window."""

from vtt.qt.art.theme import theme
from vtt.qt.pages.journal.typesetting import blend


def paper_style() -> str:
    c = theme()
    edge, line, faint = (
        blend(c.accent, c.paper, 0.4),
        blend(c.accent, c.paper, 0.6),
        blend(c.ink, c.paper, 0.62),
    )
    return f"""
    QFrame#leaf {{
        border: 1px solid {c.accent}; border-radius: 4px;
        background: qlineargradient(x1: 0, x2: 1, stop: 0 {edge.name()}, stop: 0.035 {c.paper},
            stop: 0.985 {c.paper}, stop: 1 {edge.name()});
    }}
    QTextBrowser, QPlainTextEdit {{
        background: transparent; color: {c.ink}; placeholder-text-color: {faint.name()}; border: none;
        border-radius: 0; selection-background-color: {c.band}; selection-color: {c.paper};
    }}
    QPlainTextEdit {{ border-top: 1px solid {line.name()}; padding: 8px 0 0 0; }}
    QPlainTextEdit:focus {{ border-top-color: {c.band}; }}
    QLabel {{ color: {faint.name()}; }}
    QCheckBox, QPushButton:flat {{ color: {c.ink}; }}
    QCheckBox::indicator:unchecked {{ background: transparent; }}
    QCheckBox::indicator:focus {{ border-color: {c.ink}; }}
    QPushButton[tone="primary"] {{ background: {c.band}; color: {c.paper}; border-color: {c.band}; }}
    QPushButton[tone="primary"]:hover, QPushButton[tone="primary"]:focus {{ background: {c.ink}; }}
    QScrollBar::handle {{ background: {line.name()}; }}
    QScrollBar::handle:disabled {{ background: transparent; }}
    """
