"""Short ways to make the usual widgets, with users' text always shown as typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from vtt.qt.art.style import heading_font

# In a row or a column, None is a stretch, and a pair gives its widget a share of the spare room.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
# All round, or left, top, right and bottom.
Margin = int | tuple[int, int, int, int]


def literal(text: str) -> str:
    """For buttons and menus, where & would mark a shortcut."""
    return text.replace("&", "&&")


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


class _Styler(QObject):
    def __init__(self, widget: QWidget, sheet: str) -> None:
        super().__init__(widget)
        self._widget, self._sheet = widget, sheet
        widget.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Polish:
            self._widget.removeEventFilter(self)
            self._widget.setStyleSheet(self._sheet)
        return False


def style_when_shown(widget: QWidget, sheet: str) -> None:
    """With a style sheet of its own, all that it holds would be styled again at each new ancestor."""
    _Styler(widget, sheet)


def label(text: str = "", tone: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("tone", tone)
    return made


def say_or_hide(caption: QLabel, text: str) -> None:
    caption.setText(text)
    caption.setVisible(bool(text))


def heading(text: str = "", scale: float = 1) -> QLabel:
    made = label(text, "heading")
    made.setFont(heading_font(scale))
    return made


def yielding(widget: QLabel) -> QLabel:
    """Its text, however long, never widens the window."""
    # A new policy would forget that a wrapped text's height follows from its width.
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def button(
    text: str, action: Callable[[], object], tone: str = "", *, flat: bool = False, name: str = ""
) -> QPushButton:
    """`name` is for screen readers, where the text is only a sign."""
    made = QPushButton(literal(text))
    made.setAccessibleName(name)
    made.setProperty("tone", tone)
    made.setFlat(flat)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: action())
    return made


def pop_up(parent: QWidget, where: QPoint, fill: Callable[[QMenu], object]) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    fill(menu)
    if menu.isEmpty():
        menu.deleteLater()
    else:
        menu.popup(where)


def menu_button(text: str, fill: Callable[[QMenu], object], *, flat: bool = False) -> QPushButton:
    """The menu is filled afresh each time, from the state of that moment."""
    made = button(
        f"{text} ▾", lambda: pop_up(made, made.mapToGlobal(made.rect().bottomLeft()), fill), flat=flat
    )
    return made


def tab_bar(*titles: str) -> QTabBar:
    made = QTabBar(drawBase=False, usesScrollButtons=False)
    for title in titles:
        made.addTab(title)
    return made


def slider(name: str, low: int, high: int) -> QSlider:
    made = QSlider(Qt.Orientation.Horizontal)
    made.setRange(low, high)
    made.setAccessibleName(name)
    return made


def _fill(box: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: Margin) -> None:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)


def row(*parts: Part, spacing: int = 6, margin: Margin = 0) -> QHBoxLayout:
    _fill(box := QHBoxLayout(), parts, spacing, margin)
    return box


def column(*parts: Part, spacing: int = 6, margin: Margin = 0) -> QVBoxLayout:
    _fill(box := QVBoxLayout(), parts, spacing, margin)
    return box


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def panel(*parts: Part, spacing: int = 6, margin: int = 10) -> QFrame:
    made = QFrame()
    made.setObjectName("panel")
    made.setLayout(column(*parts, spacing=spacing, margin=margin))
    return made


def own_viewport(view: QAbstractScrollArea) -> QWidget:
    """Asked for Qt's own, PySide would load every class of widget to find out what it is."""
    view.setViewport(made := QWidget())
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def discard(widget: QWidget) -> None:
    """Safe from within one of the widget's own signals."""
    widget.hide()
    widget.deleteLater()


def delayed(owner: QObject, milliseconds: int, job: Callable[[], object]) -> QTimer:
    """Start it to have `job` done once. Starting it again puts the job off."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(job)
    return timer


def next_turn(owner: QObject, job: Callable[[], object]) -> QTimer:
    """Start it to have `job` done once, after whatever is now waiting to be painted."""
    return delayed(owner, 0, job)
