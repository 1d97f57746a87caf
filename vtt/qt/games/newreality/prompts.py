"""The middle of the turn panel: whichever choice the fight is waiting for."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.games.newreality.model import commands as c
from vtt.games.newreality.odds import prospects
from vtt.games.newreality.views.panel import Flight, TurnPanel, WaitingAttack
from vtt.games.newreality.words import names
from vtt.games.newreality.words.chances import odds_line
from vtt.platform.i18n import _
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import column, row
from vtt.qt.widgets.button_row import ButtonRow, Choice
from vtt.qt.widgets.fields import ChoiceField, TextField
from vtt.qt.widgets.fitted_text import FittedText

# The dialog behind the last button offers any more.
_MOST_DEFENCES = 4


class Prompt(QWidget):
    finished = Signal()

    def __init__(
        self,
        context: Context,
        with_die: Callable[[Callable[[c.Die], c.Command]], None],
        *,
        stacked: bool = False,
    ) -> None:
        """`with_die` submits a command with the die that is typed beside the prompt, if there is one."""
        super().__init__()
        self._context = context
        self._with_die = with_die
        self._stacked = stacked
        self.words = FittedText(body_font(text_size() * 1.06), "text", lines=2.2 if stacked else 1.9)
        self.moves = ChoiceField({}, _("Action")).narrow(16)
        self.outcome = TextField(_("The master’s outcome, for the log"))
        self.buttons = ButtonRow(_MOST_DEFENCES + 1, widest_text=130)
        self.odds = FittedText(body_font(text_size() * 0.9, italic=True), "muted")
        words = column(self.words, self.odds, spacing=0)
        choices = row(self.moves, (self.outcome, 1), self.buttons, spacing=4)
        self.setLayout(column(words, choices, spacing=2) if stacked else row((words, 1), choices))
        # Between two steps it briefly holds the controls of both, which must not widen the window.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.moves.edited.connect(self._choose_move)
        self.outcome.returnPressed.connect(self.give_outcome)
        self.outcome.setMinimumWidth(0 if stacked else text_size() * 22)

    def drop_stale_outcome(self, turn: TurnPanel) -> None:
        if not turn.outcome_due and self.outcome.text():
            self.outcome.set_value("")
        if not turn.outcome_due and self.outcome.hasFocus():
            self.finished.emit()

    def show_turn(self, turn: TurnPanel) -> None:
        due = next((attack for attack in turn.waiting if attack.due), None)
        choosing = bool(turn.attacks) and not (due or turn.flight)
        self.moves.setVisible(choosing)
        self.odds.say(odds_line(prospects(self._context.state, turn.step)))
        self.outcome.setVisible(turn.outcome_due)
        choices: list[Choice] = []
        if tie := turn.tie:
            self.words.say(_("A tie. {detail}").format(detail=tie.detail))
            choices = [
                (
                    _("{who} wins").format(who=name),
                    partial(self._context.submit, c.CallAttack(hit, tie.attack)),
                )
                for name, hit in ((tie.attacker, True), (tie.defender, False))
            ]
        elif due:
            self.words.say(f"{due.title}: {due.detail}")
            choices = self._defences(due, turn.waiting)
        elif turn.flight:
            self.words.say(_("{who} tries to flee").format(who=turn.flight.name))
            choices = [(_("Decide…"), partial(self._decide, turn.flight))]
        elif choosing:
            self._show_moves(turn)
        elif turn.outcome_due:
            self.words.say(_("Everyone has acted."))
            choices = [(_("End the round"), self.give_outcome)]
        else:
            objection = self._context.controller.objection(c.Advance(c.ROLL))
            self.words.say(objection.reason if objection else "")
        self.buttons.offer(choices)

    def _defences(self, attack: WaitingAttack, waiting: Sequence[WaitingAttack]) -> list[Choice]:
        """They come in any order, so each that fits a later attack on the same defender is offered too."""
        options = {option.name: option for option in attack.defences}
        for later in (other for other in waiting if other.defender == attack.defender):
            options |= {one.name: one for one in later.defences if not (one.obstacle or one.name in options)}
        crowded = self._stacked and len(options) >= _MOST_DEFENCES
        usual: list[Choice] = [
            (
                option.name if crowded else f"{option.name} {option.bonus}",
                partial(self._defend, option.command),
            )
            for option in list(options.values())[:_MOST_DEFENCES]
        ]
        return [*usual, (_("Other…"), partial(self._defend_otherwise, attack))]

    def _decide(self, flight: Flight) -> None:
        from vtt.qt.games.newreality.dialogs import ask_flight

        ask_flight(self, self._context, flight)

    def _defend_otherwise(self, attack: WaitingAttack) -> None:
        from vtt.qt.games.newreality.roll_dialogs import DefenceDialog

        DefenceDialog(self, self._context, attack)

    def _defend(self, command: c.Defend) -> None:
        self._with_die(lambda die: replace(command, die=die))

    def _show_moves(self, turn: TurnPanel) -> None:
        chosen = next((option for option in turn.attacks if option.chosen), turn.attacks[0])
        self.moves.set_choices({option.move: option.name for option in turn.attacks})
        for index, option in enumerate(turn.attacks):
            tip = plain_tooltip(option.summary)
            self.moves.setItemData(index, tip, Qt.ItemDataRole.ToolTipRole)
        self.moves.set_value(chosen.move)
        advice = _("Click everyone it reaches.") if chosen.many_targets and not turn.warning else ""
        self.words.say(names.joined(chosen.summary, turn.warning, turn.obstacle, advice))

    def _choose_move(self) -> None:
        """A move that the rules would refuse is explained now, rather than swapped for another in silence."""
        move, controller = self.moves.value(), self._context.controller
        attempt = c.Attack(move=move, die=c.ROLL)
        if controller.objection(c.ChooseAttack(move)) is None:
            self._context.submit(c.ChooseAttack(move))
        self.finished.emit()
        if objection := controller.objection(attempt):
            controller.refused.emit(replace(objection, command=c.Attack(move=move)))

    def give_outcome(self) -> bool:
        return self._context.submit(self.closing_of_round())

    def closing_of_round(self) -> c.EndRound:
        return c.EndRound(self.outcome.value())
