"""The actions of a turn as slots that fill. Each opens what it can be spent on."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from vtt.engine.actions import later
from vtt.features.maps.measures import length
from vtt.games.newreality.model.cards import Slot
from vtt.games.newreality.views.menus import slot_menu
from vtt.games.newreality.views.panel import COUNTED_SLOTS, TurnPanel, slot_name
from vtt.qt.context.context import Context
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import row, set_tone

_LONGEST_NAME = 5


class SlotBar(QWidget):
    def __init__(self, context: Context, *, narrow: bool = False) -> None:
        super().__init__()
        self._narrow = narrow
        slots: tuple[Slot, ...] = (*COUNTED_SLOTS, "free")
        self.buttons = {slot: context.menu_button("", partial(later, slot_menu, slot)) for slot in slots}
        for slot, control in self.buttons.items():
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            control.setAccessibleName(slot_name(slot))
        self.buttons["free"].setText(self._short(slot_name("free")))
        self.setLayout(row(*self.buttons.values(), spacing=3))

    def _short(self, name: str) -> str:
        return f"{name[:3]}." if self._narrow and len(name) > _LONGEST_NAME else name

    def show_turn(self, turn: TurnPanel) -> None:
        self.setVisible(bool(turn.slots))
        for slot in turn.slots:
            left = max(0, slot.capacity - slot.used)
            marks = "⊘" if slot.denied_by else "●" * (slot.capacity - left) + "○" * left
            name = length(turn.metres_left) if slot.slot == "movement" else self._short(slot.name)
            control = self.buttons[slot.slot]
            control.setText(f"{marks} {name}")
            control.setToolTip(plain_tooltip(f"{slot.name} {slot.denied_by}"))
            usable = turn.metres_left if slot.slot == "movement" else left
            set_tone(control, "" if usable and not slot.denied_by else "spent")
