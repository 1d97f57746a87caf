"""The controls of a turn, which the table and the chat window lay out in their own ways."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from vtt.engine.errors import UserError
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import LARGEST
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import D20, MOST_ROLEPLAY
from vtt.games.newreality.views import master as view
from vtt.games.newreality.views import panel, public
from vtt.games.newreality.words import names
from vtt.platform.i18n import _
from vtt.qt.art.style import heading_font
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.dice_entry import DieLine, PasteBox, typed_die
from vtt.qt.games.newreality.prompts import Prompt
from vtt.qt.games.newreality.slot_bar import SlotBar
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import Redraw, button, holder, label, literal, menu_button, row
from vtt.qt.widgets.fields import NumberField
from vtt.qt.widgets.fitted_text import FittedText
from vtt.qt.widgets.notice import explain

if TYPE_CHECKING:
    from vtt.qt.games.newreality.menus import Menus


class TurnControls(QObject):
    # The keyboard can go back to where it was.
    finished = Signal()

    def __init__(
        self, context: Context, parent: QWidget, die: DieLine | PasteBox, *, narrow: bool = False
    ) -> None:
        super().__init__(parent)
        self._context, self._page = context, parent
        self.turn = panel.turn_panel(context.state)
        self.title = FittedText(heading_font(1.15), "bright")
        self.slots = SlotBar(lambda slot, menu: self.menus.slot(menu, slot), narrow=narrow)
        self.prompt = Prompt(context, self._submit_with_die, stacked=narrow)
        self.die = die
        self.roleplay = NumberField(-MOST_ROLEPLAY, MOST_ROLEPLAY, name=_("Roleplay"))
        self.modifier = NumberField(-LARGEST, LARGEST, name=_("Modifier"))
        self.adjustments = holder(
            row(
                label(_("Roleplay"), "muted"),
                self.roleplay,
                label(_("Modifier"), "muted"),
                self.modifier,
                spacing=4,
            )
        )
        self.overrides = menu_button(_("Master"), lambda menu: self.menus.overrides(menu))
        self.areas = menu_button("", lambda menu: self.menus.areas(menu))
        self.roll = button(_("Roll"), self.roll_now)
        self.next = button("", self.advance, "primary")
        self._redraw = Redraw(self, self._show)
        self._widest_step, self._widest_areas = (315, 70) if narrow else (330, 130)
        self._key = " · ↵" if narrow else f" · {_('Space')}"
        for control in (self.overrides, self.areas, self.roll, self.next):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        self.prompt.finished.connect(self.finished)
        self.prompt.outcome.textChanged.connect(self._name_next_step)
        for field in (self.roleplay, self.modifier):
            field.edited.connect(self._adjust)
            field.returnPressed.connect(self.finished)

    @cached_property
    def menus(self) -> "Menus":
        """They bring every dialog with them, which start-up should not wait for."""
        from vtt.qt.games.newreality.menus import Menus

        return Menus(self._context, self._page)

    def refresh(self, *, after_the_table: bool = False) -> None:
        """What a key would do is known at once, even if the controls are to show it a moment later."""
        self.turn = panel.turn_panel(self._context.state)
        self.prompt.drop_stale_outcome(self.turn)
        self._redraw(later=after_the_table)

    def _show(self) -> None:
        state: State = self._context.state
        turn = self.turn
        pending = state.adjustment
        forced = {"": "", "hit": _("forced hit"), "miss": _("forced miss")}[pending.forced]
        self.title.say(
            names.joined(turn.name or public.heading(state), _("in secret") if pending.secret else "", forced)
        )
        self.slots.show_turn(turn)
        self.prompt.show_turn(turn)
        self.die.expect(turn.die or D20)
        self.roleplay.set_value(pending.roleplay)
        self.modifier.set_value(pending.modifier)
        self.roll.setVisible(state.chat and bool(turn.die))
        metrics, cut = self.next.fontMetrics(), Qt.TextElideMode.ElideRight
        areas = names.listed(area.title for area in turn.areas) or _("Areas")
        self.areas.setText(literal(metrics.elidedText(areas, cut, self._widest_areas)) + " ▾")
        self._name_next_step()

    def _following_round(self) -> str:
        """With no outcome to write, the key that closes a round also makes the next one's first move."""
        carries_on = self.turn.outcome_due and not self.prompt.outcome.text().strip()
        return view.opening_of_next_round(self._context.state) if carries_on else ""

    def _name_next_step(self) -> None:
        following = self._following_round()
        step = (
            _("Next round: {step}").format(step=following)
            if following
            else view.step_words(self._context.state, self.turn.step)
        )
        short = self.next.fontMetrics().elidedText(step, Qt.TextElideMode.ElideRight, self._widest_step)
        self.next.setVisible(bool(step))
        self.next.setText(literal(short + self._key))
        self.next.setToolTip(plain_tooltip(step))

    def advance(self) -> None:
        """In play by chat, a step that takes a die asks for it rather than being refused."""
        typed = self.die.text().strip()
        if self.turn.outcome_due and not typed:
            carries_on = bool(self._following_round())
            self._context.submit(replace(self.prompt.closing_of_round(), then_advance=carries_on))
        elif self._context.state.chat and self.turn.die and not typed:
            self.die.setFocus()
            explain(self.next, _("Type the d{sides}, or press Roll.").format(sides=self.turn.die))
        else:
            self._submit_with_die(c.Advance)

    def roll_now(self) -> None:
        if not self.give_typed_outcome():
            self._context.submit(c.Advance(c.ROLL))
        self.finished.emit()

    def give_typed_outcome(self) -> bool:
        """A die would run on into the next round, and leave what the master wrote behind."""
        return self.turn.outcome_due and bool(self.prompt.outcome.value()) and self.prompt.give_outcome()

    def enter_die(self) -> None:
        if self.die.text().strip():
            self._submit_with_die(c.Advance)
        else:
            self.finished.emit()

    def _submit_with_die(self, command: Callable[[c.Die], c.Command]) -> None:
        try:
            die = typed_die(self.die.text(), self.turn.die or D20)
        except UserError as error:
            self.die.selectAll()
            explain(self.die, str(error))
            return
        self.give_typed_outcome()
        played = command(die)
        if die is None:
            self._context.submit(played)
        elif objection := self._context.controller.objection(played):
            # Explained here, so that a die which the master lets through is not left to be used again.
            insist = (lambda: self._use_die(played, force=True)) if objection.waivable else None
            explain(self.die, objection.reason, override=insist)
        else:
            self._use_die(played)

    def _use_die(self, command: c.Command, *, force: bool = False) -> None:
        if self._context.controller.submit(command, force=force):
            self.die.clear()
            if self.die.hasFocus() and not (self._context.state.chat and self.turn.die):
                self.finished.emit()

    def _adjust(self) -> None:
        adjustment = replace(
            self._context.state.adjustment, roleplay=self.roleplay.value(), modifier=self.modifier.value()
        )
        if not self._context.submit(c.AdjustRoll(adjustment)):
            self.refresh()
