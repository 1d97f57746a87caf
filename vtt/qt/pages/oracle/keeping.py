"""One thing that the oracle gave, and the buttons that put it in the journal's lists."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from vtt.campaign.journal.links import KIND_NAMES
from vtt.features.oracle.loose_ends import Sort
from vtt.features.oracle.model import Strand
from vtt.platform.i18n import N_, _
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import button, column, label, row, yielding

KEEP_AS: dict[Sort, str] = {
    "person": N_("Keep as a person"),
    "place": N_("Keep as a place"),
    "thread": N_("Keep as a thread"),
}
_MOVES = {"thread": N_("Mark progress"), "clock": N_("Advance the clock")}
# The text's size, for answers of up to so many letters. A longer one has the last.
_SCALES = ((30, 1.9), (90, 1.45), (0, 1.25))


def _small_button(text: str, name: str, signal: partial[None]) -> QPushButton:
    made = button(text, signal, flat=True, name=name)
    made.setFont(body_font(text_size() - 2))
    made.setToolTip(plain_tooltip(name))
    # After a click, Enter still asks.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


class Gift(QWidget):
    kept = Signal(str)
    # With the strand of a thread or a clock.
    advanced = Signal(object)

    def __init__(self, text: str, about: Sequence[Strand], letters: int) -> None:
        """`letters` is the length of the whole answer."""
        super().__init__()
        self.setStyleSheet(f"QPushButton:flat:enabled {{ color: {theme().accent}; }}")
        self.text = yielding(label(text, wrap=True))
        scale = next((scale for most, scale in _SCALES if letters <= most), _SCALES[-1][1])
        self.text.setFont(body_font(text_size() * scale))
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.keepers = {
            sort: _small_button("", _(name), partial(self.kept.emit, sort)) for sort, name in KEEP_AS.items()
        }
        self.movers = {
            strand: _small_button(_(verb), f"{_(verb)}: {strand.name}", partial(self.advanced.emit, strand))
            for strand in about
            if (verb := _MOVES.get(strand.role))
        }
        moves = (row(mover, None) for mover in self.movers.values())
        self.setLayout(column(self.text, row(*self.keepers.values(), None, spacing=0), *moves, spacing=0))
        self.text.setVisible(bool(text))

    def show_kept(self, sorts: Collection[Sort], moved: Collection[Strand]) -> None:
        for sort, keeper in self.keepers.items():
            keeper.setText(f"{'✓' if sort in sorts else '+'} {_(KIND_NAMES[sort])}")
            keeper.setEnabled(sort not in sorts)
        for strand, mover in self.movers.items():
            mover.setText(f"{'✓' if strand in moved else '+'} {_(_MOVES[strand.role])}")
            mover.setEnabled(strand not in moved)
