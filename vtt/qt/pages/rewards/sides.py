"""A hero's sheet, their growth and the shop take turns in one place."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from vtt.features.rewards import counter
from vtt.features.rewards.counter import RewardViews
from vtt.features.rewards.ways_in import Side, TurnTo
from vtt.platform.i18n import N_, _
from vtt.qt.context.context import Context
from vtt.qt.pages.rewards.stall import Stall
from vtt.qt.widgets.basics import button, holder, next_turn, row

_NAMES: dict[Side, str] = {"sheet": N_("Sheet"), "growth": N_("Grow"), "shop": N_("Shop")}


class Sides(QStackedWidget):
    def __init__(self, context: Context, game: RewardViews, sheet: QWidget) -> None:
        """Its `switch` goes above it."""
        super().__init__()
        self._context, self._game, self._sheet, self._hero = context, game, sheet, ""
        self._side: Side = "sheet"
        self._stall = Stall(context)
        self.addWidget(sheet)
        self.addWidget(self._stall)
        self._buttons = {side: button(_(name), partial(self._turn, side)) for side, name in _NAMES.items()}
        for control in self._buttons.values():
            control.setCheckable(True)
        self.switch = holder(row(*self._buttons.values(), spacing=2))
        # The first time, it reads the price lists.
        self._ripening = next_turn(self, self._show_ripeness)
        context.handle(TurnTo, lambda request: self._turn(request.side))

    def _turn(self, side: Side) -> None:
        self._side = side
        self._stall.rewind()
        self.show_hero(self._hero)

    def show_hero(self, key: str) -> None:
        """An empty key is nobody's."""
        self._hero, sides = key, self._context.ask(counter.sides, self._game) if key else ()
        self._side = self._side if self._side in sides else "sheet"
        for side, control in self._buttons.items():
            control.setVisible(side in sides)
            control.setChecked(side == self._side)
        self._ripening.start()
        if self._side != "sheet":
            self._stall.offer(self._context.ask(counter.counter, self._game, key, self._side))
        self.setCurrentWidget(self._sheet if self._side == "sheet" else self._stall)

    def _show_ripeness(self) -> None:
        offered = self._side != "growth" and not self._buttons["growth"].isHidden()
        ripe = offered and self.isVisible() and self._context.ask(counter.is_ripe, self._game, self._hero)
        self._buttons["growth"].setText(_(_NAMES["growth"]) + " •" * ripe)
