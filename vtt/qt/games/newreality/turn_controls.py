"""The controls of a turn, which the table and the chat window lay out in their own ways."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from vtt.engine.actions import Action, Use, later, menu_of
from vtt.engine.errors import UserError
from vtt.features.abilities.commands import SkipAbilities
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import LARGEST
from vtt.games.newreality.model.values import D20, MOST_ROLEPLAY
from vtt.games.newreality.views import menus
from vtt.games.newreality.views.controls import (
    MOST_ABILITIES,
    MOST_DEFENCES,
    AdvanceSkipping,
    EndRoundAsTyped,
    Throw,
    TurnView,
    WithDie,
)
from vtt.games.newreality.views.rolls import typed_die
from vtt.platform.i18n import _, listed
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.context.buttons import ActionButton, ActionRow, ChooserField
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.dice_entry import DieLine, PasteBox
from vtt.qt.games.newreality.slot_bar import SlotBar
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import button, column, holder, label, literal, row
from vtt.qt.widgets.fields import NumberField, TextField
from vtt.qt.widgets.fitted_text import FittedText
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.shortening import first_clauses

# In pixels.
_LONGEST_STEP = 330


class TurnControls(QObject):
    # The keyboard can go back to where it was.
    finished = Signal()

    def __init__(
        self, context: Context, parent: QWidget, die: DieLine | PasteBox, *, narrow: bool = False
    ) -> None:
        super().__init__(parent)
        self._context, self._narrow, self.die = context, narrow, die
        self.title = FittedText(heading_font(1.15), "bright", lines=1.37)
        self.slots = SlotBar(context, narrow=narrow)
        self.words = FittedText(body_font(text_size() * 1.06), "text", lines=2.2 if narrow else 1.9)
        self.odds = FittedText(body_font(text_size() * 0.9, italic=True), "muted")
        self.moves = ChooserField(context)
        self.moves.narrow(16)
        self.outcome = TextField(_("The master’s outcome, for the log"))
        self.outcome.setMinimumWidth(0 if narrow else text_size() * 22)
        self.choices = ActionRow(context, MOST_DEFENCES + 1, widest_text=130)
        words = column(self.words, self.odds, spacing=0)
        choices = row(self.moves, (self.outcome, 1), self.choices, spacing=4)
        self.special = FittedText(body_font(text_size() * 1.06), "bright", lines=1.9)
        self.abilities = ActionRow(context, MOST_ABILITIES + 1, widest_text=150 if narrow else 230)
        lines = [
            column(words, choices, spacing=2) if narrow else row((words, 1), choices),
            column(self.special, self.abilities, spacing=2)
            if narrow
            else row((self.special, 1), self.abilities),
        ]
        self.prompt = holder(column(*lines, spacing=0))
        # Between two steps it briefly holds the controls of both, which must not widen the window.
        self.prompt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.roleplay = NumberField(-MOST_ROLEPLAY, MOST_ROLEPLAY, name=_("Roleplay"))
        self.modifier = NumberField(-LARGEST, LARGEST, name=_("Modifier"))
        roleplay, modifier = label(_("Roleplay"), "muted"), label(_("Modifier"), "muted")
        self.adjustments = holder(row(roleplay, self.roleplay, modifier, self.modifier, spacing=4))
        self.overrides = context.menu_button(_("Master"), lambda: later(menus.overrides))
        self.areas = ActionButton(context, widest_text=70 if narrow else 130)
        self.roll = button(_("Roll"), lambda: self._throw(Throw(c.Advance(c.ROLL))))
        self.next = button("", self.advance, "primary")
        for control in (self.overrides, self.roll, self.next):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        self.moves.finished.connect(self.finished)
        self.outcome.returnPressed.connect(self.give_outcome)
        self.outcome.textChanged.connect(self._name_next_step)
        for field in (self.roleplay, self.modifier):
            field.edited.connect(self._adjust)
            field.returnPressed.connect(self.finished)
        context.handle(Use.NEXT, lambda _use: self.advance(), parent)
        context.handle(AdvanceSkipping, lambda _request: self._skip(), parent)
        context.handle(Throw, self._throw, parent)
        context.handle(EndRoundAsTyped, lambda _request: self.give_outcome(), parent)
        context.handle(
            WithDie, lambda one: self._submit_with_die(lambda die: replace(one.command, die=die)), parent
        )

    @property
    def view(self) -> TurnView:
        view: TurnView = self._context.controller.view.controls
        return view

    def refresh(self) -> None:
        view, turn = self.view, self.view.turn
        if not turn.outcome_due and self.outcome.hasFocus():
            self.finished.emit()
        if not turn.outcome_due and self.outcome.text():
            self.outcome.set_value("")
        self.title.say(self._context.controller.briefly(view.title))
        self.slots.show_turn(turn)
        self.words.say(view.words)
        self.odds.say(view.odds)
        self.special.say(view.special)
        # It keeps its room, so that the table does not jump from step to step.
        self.special.setVisible(bool(view.special) or not self._narrow)
        self.abilities.offer(view.abilities)
        self.moves.offer(view.moves)
        self.outcome.setVisible(turn.outcome_due)
        crowded = self._narrow and len(view.choices) > MOST_DEFENCES
        self.choices.offer(
            [
                replace(one, label=one.does.name) if crowded and isinstance(one.does, WithDie) else one
                for one in view.choices
            ]
        )
        self.die.expect(turn.die or D20)
        self.roleplay.set_value(view.adjustment.roleplay)
        self.modifier.set_value(view.adjustment.modifier)
        self.roll.setVisible(view.chat and bool(turn.die))
        self.areas.offer(Action(listed(turn.areas) or _("Areas"), menu_of(menus.areas)))
        self._name_next_step()

    def _following_round(self) -> str:
        """With no outcome to write, the key that closes a round also makes the next one's first move."""
        return "" if self.outcome.text().strip() else self.view.following

    def _name_next_step(self) -> None:
        following = self._following_round()
        step = _("Next round: {step}").format(step=following) if following else self.view.step
        brief, room = self._context.controller.briefly(step), 315 if self._narrow else _LONGEST_STEP
        short = first_clauses(brief, self.next.fontMetrics(), room)
        self.next.setVisible(bool(step))
        self.next.setText(literal(f"{short} · {'↵' if self._narrow else _('Space')}"))
        self.next.setToolTip(plain_tooltip(step))

    def advance(self) -> None:
        """In play by chat, a step that takes a die asks for it rather than being refused."""
        typed, turn = self.die.text().strip(), self.view.turn
        if turn.outcome_due and not typed:
            self._context.submit(c.EndRound(self.outcome.value(), then_advance=bool(self._following_round())))
        elif self.view.chat and turn.die and not typed:
            self.die.setFocus()
            explain(self.next, _("Type the d{sides}, or press Roll.").format(sides=turn.die))
        else:
            self._submit_with_die(c.Advance)

    def _skip(self) -> None:
        if self.view.turn.outcome_due:
            self._context.submit(SkipAbilities(c.EndRound(self.outcome.value())))
        else:
            self._submit_with_die(lambda die: SkipAbilities(c.Advance(die)))

    def _throw(self, throw: Throw) -> None:
        if not self.give_typed_outcome():
            self._context.submit(throw.command)
        self.finished.emit()

    def give_outcome(self) -> bool:
        return self._context.submit(c.EndRound(self.outcome.value()))

    def give_typed_outcome(self) -> bool:
        """A die would run on into the next round, and leave what the master wrote behind."""
        return self.view.turn.outcome_due and bool(self.outcome.value()) and self.give_outcome()

    def enter_die(self) -> None:
        if self.die.text().strip():
            self._submit_with_die(c.Advance)
        else:
            self.finished.emit()

    def _submit_with_die(self, command: Callable[[c.Die], c.Command]) -> None:
        try:
            die = typed_die(self.die.text(), self.view.turn.die or D20)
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
        if self._context.submit(command, force=force):
            self.die.clear()
            if self.die.hasFocus() and not (self.view.chat and self.view.turn.die):
                self.finished.emit()

    def _adjust(self) -> None:
        adjustment = replace(
            self.view.adjustment, roleplay=self.roleplay.value(), modifier=self.modifier.value()
        )
        if not self._context.submit(c.AdjustRoll(adjustment)):
            self.refresh()


class TurnPanelFrame(QFrame):
    """As they are laid out under the table."""

    def __init__(self, context: Context, finish: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("panel")
        die = DieLine()
        controls = self.controls = TurnControls(context, self, die)
        top = row((controls.title, 1), controls.slots, controls.areas, controls.overrides, spacing=4)
        # It is as wide whatever it says, so that a step moves nothing beside it.
        controls.next.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        ending = controls.next.fontMetrics().horizontalAdvance(f" · {_('Space')}")
        controls.next.setMaximumWidth(_LONGEST_STEP + ending + 24)
        bottom = row((die, 1), controls.adjustments, controls.roll, (controls.next, 100))
        self.setLayout(column(top, controls.prompt, bottom, spacing=2, margin=6))
        controls.refresh()
        die.returnPressed.connect(controls.enter_die)
        controls.finished.connect(finish)
        context.controller.controls_changed.connect(controls.refresh)
        context.handle(Use.ENTRY, lambda _use: die.setFocus(), self)
