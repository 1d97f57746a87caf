"""Where a drawn encounter happens and why, on a strip of paper above the table."""

from PySide6.QtWidgets import QFrame

from vtt.platform.i18n import _
from vtt.qt.art.theme import theme
from vtt.qt.widgets.basics import button, column, heading, label, row, yielding


class OccasionStrip(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._place, self._reason = yielding(heading()), yielding(label(wrap=True))
        close = button("×", self.hide, flat=True, name=_("Close"))
        self.setLayout(row((column(self._place, self._reason, spacing=0), 1), close, margin=6))
        self.setObjectName("occasion")
        self.setStyleSheet(
            f"#occasion {{ background: {theme().paper}; border-radius: 6px }}"
            f"QLabel, QPushButton {{ color: {theme().ink}; background: transparent }}"
        )
        self.hide()

    def tell(self, place: str, reason: str) -> None:
        self._place.setText(place)
        self._reason.setText(reason)
        self.setVisible(bool(reason))
