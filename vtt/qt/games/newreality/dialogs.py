"""Small questions that end in one command: effects, wounds, revival, flight, movement, time."""

import datetime
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QDate, QDateTime, QTime, QTimeZone
from PySide6.QtWidgets import QDateTimeEdit, QWidget

from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import LARGEST, MOST_ROUNDS, Effect
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import MOST_ROLEPLAY, Wound
from vtt.games.newreality.rules import turns, wounds
from vtt.games.newreality.rules.downtime import MOST_DAYS
from vtt.games.newreality.views.panel import Flight
from vtt.games.newreality.words import names
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.effect_fields import effect_fields
from vtt.qt.widgets.basics import label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField, NumberField, TextField
from vtt.qt.widgets.forms import Form, labelled


class Question(Dialog):
    """`command` gets the fields' values, in order."""

    def __init__(
        self,
        parent: QWidget,
        context: Context,
        title: str,
        fields: Mapping[str, Any],
        command: Callable[..., c.Command],
        advice: str = "",
    ) -> None:
        super().__init__(parent, title)
        self.fields = fields
        note = [label(advice, "muted", wrap=True)] if advice else []

        def confirm() -> bool:
            return context.submit(command(*(field.value() for field in fields.values())))

        self.ask(labelled(fields.items()), *note, verb=_("Apply"), confirm=confirm)
        first = next(iter(fields.values()))
        first.setFocus()
        if isinstance(first, NumberField):
            first.selectAll()


def ask_metres(parent: QWidget, context: Context, left: int) -> None:
    Question(parent, context, _("Movement"), {_("Metres"): NumberField(1, LARGEST, max(1, left))}, c.Walk)


def ask_deed(parent: QWidget, context: Context, slot: Any) -> None:
    fields = {_("What happens"): TextField(_("A manoeuvre, a search, a few words"))}
    Question(parent, context, _("Another action"), fields, lambda note: c.TakeAction(slot, note))


def ask_means(parent: QWidget, context: Context, actor: Actor) -> None:
    advice = _("Whoever is brought back forgets their last 24 hours.")
    fields = {_("Item or procedure"): TextField()}
    Question(parent, context, _("Revival"), fields, lambda means: c.Revive(actor.id, means), advice)


def ask_mob_line(parent: QWidget, context: Context, *, reveal: bool = False) -> None:
    advice = _("A name, then attack CD, defence CD, damage and Hit Points. Add x3 for three.")
    Question(
        parent,
        context,
        _("Mob"),
        {_("Mob"): TextField(_("Wolf 21 20 8 36"))},
        lambda line: c.AddMob(line, reveal),
        advice,
    )


def ask_time(parent: QWidget, context: Context) -> None:
    if (objection := context.controller.objection(c.PassTime(1))) and not objection.waivable:
        context.controller.refused.emit(objection)
        return
    fields = {_("Days"): NumberField(0, MOST_DAYS, 1), _("Hours"): NumberField(0, MOST_DAYS, 0)}
    advice = _("Timed effects end, light wounds heal, and neglected ones become due to worsen.")
    Question(parent, context, _("Let time pass"), fields, c.PassTime, advice)


def ask_flight(parent: QWidget, context: Context, flight: Flight) -> None:
    reasons = {"": "—"} | {reason: _(words) for reason, words in names.EASING_NAMES.items()}
    fields = {
        _("Outcome"): ChoiceField({True: _("Gets away"), False: _("Does not get away")}),
        _("Eased because"): ChoiceField(reasons),
        _("How"): TextField(),
    }
    gap = (
        _("The strongest enemy is {gap} levels higher.").format(gap=flight.level_gap)
        if flight.level_gap > 1
        else ""
    )
    Question(parent, context, _("{who} tries to flee").format(who=flight.name), fields, c.DecideFlight, gap)


def ask_treatment(parent: QWidget, context: Context, patient: Actor, wound: int | None = None) -> None:
    state: State = context.state
    borne = {index: wound_title(state, one) for index, one in enumerate(patient.wounds)}
    closes = ChoiceField({None: _("None: first aid only"), **borne})
    closes.set_value(wound)
    fields = {
        _("Hit Points regained"): NumberField(0, LARGEST, int(wound is None)),
        _("Wound treated"): closes,
        _("Treated by"): ChoiceField(
            {"": "—"} | {actor.id: str(state.who(actor)) for actor in state.standing()}
        ),
    }
    title = _("Treat {who}").format(who=state.who(patient))
    Question(parent, context, title, fields, lambda *answers: c.Treat(patient.id, *answers))


def wound_title(state: State, wound: Wound) -> str:
    overdue = _("due to worsen") if wounds.is_overdue(state, wound) else ""
    return names.joined(_(names.GRADE_NAMES[wound.grade]), names.wound_words(wound), overdue)


def ask_wound(parent: QWidget, context: Context, actor: Actor, index: int | None = None) -> None:
    wound = Wound("light") if index is None else actor.wounds[index]
    grade = ChoiceField({key: _(name) for key, name in names.GRADE_NAMES.items()})
    penalty = NumberField(0, MOST_ROLEPLAY)
    grade.edited.connect(lambda: penalty.set_value(wounds.USUAL_PENALTY[grade.value()]))
    fields: dict[str, Any] = {
        _("Grade"): grade,
        _("Nature"): TextField(_("A cut, a burn")),
        _("Place"): TextField(_("Left arm")),
        _("Hindrance"): TextField(_("Cannot lift a shield")),
        _("Penalty to rolls"): penalty,
    }
    for field, value in zip(
        fields.values(),
        (wound.grade, wound.nature, wound.place, wound.hindrance, wound.penalty or 0),
        strict=True,
    ):
        field.set_value(value)
    title = _("A wound for {who}").format(who=context.state.who(actor))
    advice = _("The victim picks the grade, and the master may change it.")
    Question(
        parent, context, title, fields, lambda *answers: c.SetWound(actor.id, Wound(*answers), index), advice
    )


def ask_effect_numbers(parent: QWidget, context: Context, actor: Actor, index: int) -> None:
    lasting = actor.effects[index]
    rounds = NumberField(0, MOST_ROUNDS, lasting.rounds or 0)
    rounds.setEnabled(not lasting.area)
    fields = {_("Rounds"): rounds, _("Amount"): NumberField(-LARGEST, LARGEST, lasting.effect.amount)}

    def edit(left: int, amount: int) -> c.Command:
        return c.EditEffect(actor.id, index, None if left == (lasting.rounds or 0) else left, amount)

    Question(parent, context, names.borne_words(lasting), fields, edit)


class EffectDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, actor: Actor) -> None:
        super().__init__(parent, _("An effect on {who}").format(who=context.state.who(actor)))
        self.setMinimumWidth(820)
        self.form = Form(Effect("modifier", -2, 3), self)
        self.source = TextField(_("Its source. Maluses from one source do not add up."))
        self.endless = FlagField(_("Until it is removed"))
        kinds = [kind for kind in names.EFFECT_NAMES if kind != "normal_damage"]

        def add() -> bool:
            return context.submit(
                c.AddEffect(actor.id, self.form.value(), self.source.value(), self.endless.value())
            )

        self.ask(
            row(*effect_fields(self.form, context.state, kinds)),
            row((self.source, 1), self.endless),
            verb=_("Apply"),
            confirm=add,
        )


class FinishingBlowDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, target: Actor) -> None:
        super().__init__(parent, _("Finishing blow"))
        state: State = context.state
        warning = _("This kills {who}, with no defence. It takes the Main action.")
        # Once a duel is won it is nobody's turn, so the dialog has to ask.
        able = sorted(state.standing(), key=lambda actor: state.allied(actor, target))
        by = ChoiceField({actor.id: str(state.who(actor)) for actor in able})
        if acting := turns.current_actor(state):
            by.set_value(acting.id)
        self.ask(
            label(warning.format(who=state.who(target)), wrap=True),
            labelled([(_("Dealt by"), by)]),
            verb=_("Kill"),
            confirm=lambda: context.submit(c.FinishingBlow(target.id, by.value() or "")),
        )


class ClockField(QDateTimeEdit):
    def __init__(self, state: State) -> None:
        super().__init__()
        now = state.now
        # Game time has no summer time to skip.
        self.setTimeZone(QTimeZone.utc())
        self.setDateTime(
            QDateTime(QDate(now.year, now.month, now.day), QTime(now.hour, now.minute), QTimeZone.utc())
        )
        self.setDisplayFormat("dd/MM/yyyy HH:mm")
        self.setCalendarPopup(True)

    def value(self) -> datetime.datetime:
        day, time = self.date(), self.time()
        return datetime.datetime(day.year(), day.month(), day.day(), time.hour(), time.minute())


def ask_date(parent: QWidget, context: Context) -> None:
    Question(parent, context, _("The date in the story"), {_("Date"): ClockField(context.state)}, c.SetClock)
