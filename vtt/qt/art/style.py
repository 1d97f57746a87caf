"""The look of the widgets: one dark theme for windows and dialogs alike."""

from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from vtt.display import Theme
from vtt.platform.resources import ASSETS
from vtt.qt.art.lettering import body_font, title_font
from vtt.qt.art.theme import RED_SUIT, theme, use_theme


def running_application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


@cache
def text_size() -> int:
    """The system's size, raised because Garamond runs small."""
    system = QFontInfo(QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont))
    return max(16, round(system.pixelSize() * 1.2))


def heading_font(scale: float = 1) -> QFont:
    return title_font(text_size() * 0.88 * scale)


def dress(colours: Theme) -> None:
    use_theme(colours)
    application, sheet = running_application(), _sheet(theme())
    if application.styleSheet() != sheet:
        application.setPalette(_palette(theme()))
        application.setStyleSheet(sheet)
        # Last, because a style sheet brings back the system's own fonts for lists and menus.
        application.setFont(body_font(text_size()))


def _palette(colours: Theme) -> QPalette:
    palette = QPalette(QColor(colours.panel), QColor(colours.ground))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), colours.text),
        ((role.Base,), colours.field),
        ((role.AlternateBase, role.ToolTipBase), colours.panel),
        ((role.Highlight,), colours.band),
        ((role.PlaceholderText,), colours.muted),
        ((role.Link, role.Accent), colours.bright),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(colours.muted).darker(150))
    return palette


def _sheet(c: Theme) -> str:
    dim, raised = QColor(c.muted).darker(150).name(), QColor(c.panel).lighter(145).name()
    marks = (ASSETS / "marks").as_posix()
    return f"""
    QLabel[tone="heading"] {{ color: {c.bright}; }}
    QLabel[tone="muted"] {{ color: {c.muted}; }}
    QLabel[tone="good"] {{ color: {c.good}; }}
    QLabel[tone="bad"] {{ color: {c.bad}; }}
    QFrame#panel {{ background: {c.panel}; border: 1px solid {c.line}; border-radius: 6px; }}
    QFrame#notice {{ background: {c.band}; border: 1px solid {c.bright}; border-radius: 6px; }}
    QFrame#tour {{ background: {c.panel}; border: 2px solid {c.bright}; border-radius: 8px; }}
    QPushButton {{ background: {raised}; border: 1px solid {c.line}; border-radius: 4px; padding: 3px 10px; }}
    QPushButton:hover, QPushButton:focus {{ border-color: {c.bright}; outline: none; }}
    QPushButton:pressed, QPushButton:checked {{ background: {c.band}; border-color: {c.bright}; }}
    QPushButton:flat {{ background: transparent; border-color: transparent; padding: 2px 6px; }}
    QPushButton:flat:hover, QPushButton:flat:focus {{ border-color: {c.accent}; }}
    QPushButton[tone="primary"] {{ background: {c.accent}; color: {c.field}; border-color: {c.bright}; }}
    QPushButton[tone="primary"]:hover, QPushButton[tone="primary"]:focus {{ background: {c.bright}; }}
    QPushButton[tone~="card"] {{ background: {c.paper}; color: {c.ink}; padding: 3px 5px; }}
    QPushButton[tone="red card"] {{ color: {RED_SUIT}; }}
    QPushButton[tone~="card"]:hover, QPushButton[tone~="card"]:focus {{ background: {c.bright}; }}
    QPushButton[tone="spent"] {{ background: transparent; color: {c.muted}; }}
    QPushButton:disabled {{ background: transparent; color: {dim}; border-color: {raised}; }}
    QPushButton:flat:disabled {{ border-color: transparent; }}
    QFileDialog QToolButton {{ background: {c.muted}; border-radius: 4px; padding: 3px; }}
    QFileDialog QToolButton:hover, QFileDialog QToolButton:checked {{ background: {c.bright}; }}
    QFileDialog QToolButton:disabled {{ background: {raised}; }}
    QPushButton::menu-indicator {{ image: none; width: 0; }}
    QLineEdit, QPlainTextEdit, QComboBox, QDateTimeEdit {{
        background: {c.field}; border: 1px solid {c.line}; border-radius: 4px; padding: 2px 4px;
        selection-background-color: {c.accent}; selection-color: {c.field};
    }}
    QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QDateTimeEdit:focus {{
        border-color: {c.bright};
    }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down, QDateTimeEdit::drop-down {{ border: none; width: 18px; }}
    QComboBox::down-arrow, QDateTimeEdit::down-arrow {{ image: url("{marks}/down.svg"); width: 10px; }}
    QCheckBox::indicator {{
        width: 14px; height: 14px; background: {c.field}; border: 1px solid {c.accent}; border-radius: 3px;
    }}
    QCheckBox::indicator:checked {{ image: url("{marks}/tick.svg"); background: {c.band}; }}
    QCheckBox::indicator:focus {{ border-color: {c.bright}; }}
    QSlider:horizontal {{ min-height: 18px; }}
    QSlider::groove:horizontal {{ height: 4px; background: {c.line}; border-radius: 2px; }}
    QSlider::handle:horizontal {{ width: 14px; margin: -5px 0; background: {c.accent}; border-radius: 7px; }}
    QSlider::handle:horizontal:hover, QSlider::handle:horizontal:focus {{ background: {c.bright}; }}
    QSlider::handle:horizontal:disabled {{ background: {dim}; }}
    QAbstractItemView {{
        background: {c.panel}; border: 1px solid {c.line}; border-radius: 6px; outline: none;
    }}
    QAbstractItemView:focus {{ border-color: {c.accent}; }}
    QAbstractItemView QLineEdit {{ padding: 0; border-radius: 0; }}
    QHeaderView {{ background: transparent; border: none; }}
    QHeaderView::section {{
        background: transparent; color: {c.bright}; border: none; border-bottom: 1px solid {c.line};
        padding: 1px 4px;
    }}
    QTabBar::tab {{ color: {c.muted}; padding: 5px 14px; border-bottom: 2px solid transparent; }}
    QTabBar::tab:hover, QTabBar::tab:focus {{ color: {c.text}; }}
    QTabBar::tab:selected {{ color: {c.bright}; border-bottom-color: {c.bright}; }}
    QTabWidget::pane, QScrollArea, QGraphicsView {{ border: none; }}
    QMenuBar {{ background: {c.field}; }}
    QMenuBar::item {{ padding: 1px 9px; }}
    QMenu {{ background: {c.panel}; border: 1px solid {c.accent}; padding: 4px; menu-scrollable: 1; }}
    QMenu::item {{ padding: 2px 18px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {c.band}; }}
    QMenu::item:disabled {{ color: {dim}; }}
    QMenu::separator {{ height: 1px; background: {c.line}; margin: 4px 8px; }}
    QToolTip {{ background: {c.panel}; color: {c.text}; border: 1px solid {c.accent}; padding: 4px; }}
    QScrollBar {{ background: transparent; width: 10px; height: 10px; }}
    QScrollBar::handle {{ background: {c.line}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 24px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
