"""A few words beside each part of the table. It blocks nothing, so the user can try each step at once."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from vtt.features.scenario.menus import Centre
from vtt.platform.i18n import _
from vtt.qt.pages.table.page import TablePage
from vtt.qt.widgets.basics import button, column, discard, heading, label, row
from vtt.qt.widgets.keys import key_name

_WIDTH, _GAP = 330, 10

# Where on the table's edge a step stands, from 0 to 1 across and down, then its title and text.
_Step = tuple[float, float, str, str]


def _steps() -> list[_Step]:
    return [
        (
            1,
            1,
            _("One key plays it"),
            _(
                "Press Space. It always does the next thing, which the bright button names. "
                "{key} takes anything back."
            ).format(key=key_name("Ctrl+Z")),
        ),
        (
            0.35,
            0,
            _("Or use your hands"),
            _(
                "Drag the deck or the die onto a target. "
                "Click a card, or use the arrows, to aim. Right-click anything for more."
            ),
        ),
        (
            1,
            0,
            _("Your secrets"),
            _(
                "The selected card’s back is on the right, and the log under it explains every sum. "
                "Players see neither."
            ),
        ),
        (
            0,
            0.45,
            _("More creatures"),
            _("Drag one from the library on the left. It stays hidden until you press V."),
        ),
        (
            0,
            1,
            _("The players’ screen"),
            _(
                "The preview on the left is what they see. "
                "{key} opens it on the other monitor, and B lowers or raises its curtain."
            ).format(key=key_name("F5")),
        ),
    ]


class Tour(QFrame):
    def __init__(self, table: TablePage) -> None:
        super().__init__(table)
        self.setObjectName("tour")
        self._canvas = table.canvas
        while self._canvas.isHidden():
            table.context.do(Centre.SWITCH, table)
        self._steps, self._position = _steps(), 0
        self.title, self.text, self._count = heading("", 1.1), label(wrap=True), label("", "muted")
        self.next, self.skip = button("", self.advance, "primary"), button(_("Skip"), self.end, flat=True)
        for control in (self.next, self.skip):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(self.title, self.text, row(self._count, None, self.skip, self.next), margin=10))
        QShortcut(QKeySequence("PgDown"), self, self.advance)
        self._canvas.installEventFilter(self)
        self._show_step()
        self.show()

    def advance(self) -> None:
        self._position += 1
        if self._position < len(self._steps):
            self._show_step()
        else:
            self.end()

    def end(self) -> None:
        self._canvas.removeEventFilter(self)
        self._canvas.setFocus()
        discard(self)

    def _show_step(self) -> None:
        across, down, title, text = self._steps[self._position]
        self.title.setText(title)
        self.text.setText(text)
        self._count.setText(f"{self._position + 1}/{len(self._steps)}")
        self.next.setText(_("Done") if self._position == len(self._steps) - 1 else _("Next"))
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        room = self._canvas.geometry().adjusted(_GAP, _GAP, -_GAP - self.width(), -_GAP - self.height())
        self.move(room.topLeft() + QPoint(round(room.width() * across), round(room.height() * down)))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._show_step()
        return False
