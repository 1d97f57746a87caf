"""An explanation that appears where the trouble is, and stops nobody."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QMainWindow, QWidget

from vtt.platform.i18n import _
from vtt.qt.art.style import text_size
from vtt.qt.widgets.basics import button, discard, label, row
from vtt.qt.widgets.keys import key_name

OVERRIDE_KEYS = ("Ctrl+Return", "Ctrl+Enter")

_SECONDS_SHOWN = 9
_WIDEST_TEXT = 440
_TOP, _LINES_OF_TABS = 76, 6.5

_saving: list[QWidget] = []


@contextmanager
def saving(field: QWidget) -> Iterator[None]:
    """A field saves as it is left, so by the time the rules refuse, the focus is already elsewhere."""
    _saving.append(field)
    try:
        yield
    finally:
        _saving.pop()


def field_being_saved() -> QWidget | None:
    return _saving[-1] if _saving and _saving[-1].isVisible() else None


class Notice(QFrame):
    def __init__(
        self, window: QWidget, text: str, override: Callable[[], object] | None, lasting: bool
    ) -> None:
        super().__init__(window)
        self.setObjectName("notice")
        self.message = label(text, wrap=True)
        self.override = override
        layout = row(self.message, margin=8, spacing=10)
        if override:
            layout.addWidget(button(_("Do it anyway") + " · " + key_name("Ctrl+↵"), override, "primary"))
        close = button("×", lambda: discard(self), flat=True, name=_("Close"))
        layout.addWidget(close)
        self.setLayout(layout)
        # In a narrow window the text wraps sooner, so that the buttons stay inside it.
        self.message.setFixedWidth(0)
        self.ensurePolished()
        room = window.width() - self.sizeHint().width() - 8
        self.message.setFixedWidth(min(_WIDEST_TEXT, room, self.fontMetrics().horizontalAdvance(text) + 8))
        for child in self.findChildren(QWidget):
            child.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if not (override or lasting):
            QTimer.singleShot(_SECONDS_SHOWN * 1000, self, self.deleteLater)


def notice_in(window: QWidget) -> Notice | None:
    notices = window.findChildren(Notice, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return next((notice for notice in notices if not notice.isHidden()), None)


def override_in(window: QWidget) -> None:
    if (notice := notice_in(window)) and notice.override:
        notice.override()


def dismiss(window: QWidget) -> None:
    if notice := notice_in(window):
        discard(notice)


def explain(
    where: QWidget,
    text: str,
    *,
    part: QRect | None = None,
    override: Callable[[], object] | None = None,
    lasting: bool = False,
) -> None:
    """Under `where`, or under `part` of it. For a whole window, near its top."""
    window = where.window()
    dismiss(window)
    notice = Notice(window, text, override, lasting)
    notice.ensurePolished()
    notice.resize(notice.sizeHint().width(), notice.heightForWidth(notice.sizeHint().width()))
    if where is window:
        corner = QPoint((window.width() - notice.width()) // 2, _TOP)
        if isinstance(window, QMainWindow):
            # Under a page's own tabs too.
            corner.setY(round(text_size() * _LINES_OF_TABS))
    else:
        part = part or where.rect()
        corner = where.mapTo(window, part.bottomLeft()) + QPoint(0, 4)
        if corner.y() + notice.height() > window.height():
            corner = where.mapTo(window, part.topLeft()) - QPoint(0, notice.height() + 4)
    notice.move(max(4, min(corner.x(), window.width() - notice.width() - 4)), max(4, corner.y()))
    notice.show()


def tell(where: QWidget, text: str) -> None:
    """Good news: calm, and at the foot of the window, where it covers nothing in use."""
    window = where.window()
    explain(window, text)
    if notice := notice_in(window):
        # The tour's frame, since the notice's own is the colour of alarm.
        notice.setObjectName("tour")
        notice.style().polish(notice)
        notice.move(notice.x(), window.height() - notice.height() - 4)
