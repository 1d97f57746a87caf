"""Rolls that need more than a key: any move in full, a free check, and correcting a waiting attack."""

from PySide6.QtWidgets import QGridLayout, QWidget

from vtt.engine.errors import UserError
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import skills
from vtt.games.newreality.model.cards import LARGEST
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import MOST_ROLEPLAY, Adjustment, Strike, sum_of
from vtt.games.newreality.rules import attacks, targeting
from vtt.games.newreality.rules.slots import SLOT_NAMES
from vtt.games.newreality.views import panel
from vtt.games.newreality.words import log, names
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.dice_entry import typed_die
from vtt.qt.games.newreality.effect_fields import SkillField
from vtt.qt.widgets.basics import column, heading, label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField, NumberField, TextField
from vtt.qt.widgets.forms import labelled
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import explain

_COLUMNS = 3


def rollers(state: State) -> list[Actor]:
    return [
        actor for actor in state.actors if actor.sheet and actor.standing and state.solo.shows(actor.card)
    ]


class RollDialog(Dialog):
    """The fields that every roll has: a typed die, the roleplay bonus, a modifier, secrecy."""

    def __init__(self, parent: QWidget, title: str, context: Context) -> None:
        super().__init__(parent, title)
        self.context = context
        self.state: State = context.state
        self.die = LineEdit()
        self.die.setPlaceholderText(_("Type the die") if self.state.chat else _("Empty: roll it"))
        self.die.setAccessibleName(_("Real die"))
        pending = self.state.adjustment
        self.roleplay = NumberField(-MOST_ROLEPLAY, MOST_ROLEPLAY, pending.roleplay, _("Roleplay"))
        self.modifier = NumberField(-LARGEST, LARGEST, pending.modifier, _("Modifier"))
        self.secret = FlagField(_("In secret"))
        self.secret.set_value(pending.secret)
        fields = {"d20": self.die, _("Roleplay"): self.roleplay, _("Modifier"): self.modifier}
        # In play by chat an empty field is not a request to roll.
        self.roll_it = FlagField(_("Roll for me"))
        flags = (self.roll_it, self.secret) if self.state.chat else (self.secret,)
        self.roll_fields = column(labelled(fields.items(), 3), row(*flags, None, spacing=16))
        if self.state.solo.options.on:
            self.secret.hide()
        self.die.setMinimumWidth(self.fontMetrics().horizontalAdvance(self.die.placeholderText()) + 20)

    def command(self, die: c.Die, adjustment: Adjustment) -> c.Command:
        raise NotImplementedError

    def submit(self) -> bool:
        try:
            die = typed_die(self.die.text()) or (c.ROLL if self.roll_it.value() else None)
        except UserError as error:
            explain(self.die, str(error))
            return False
        adjustment = Adjustment(
            self.roleplay.value(), self.modifier.value(), self.state.adjustment.forced, self.secret.value()
        )
        return self.context.submit(self.command(die, adjustment))


class MoveDialog(RollDialog):
    def __init__(self, parent: QWidget, context: Context, actor: Actor) -> None:
        super().__init__(parent, _("{who} acts").format(who=context.state.who(actor)), context)
        self.setMinimumWidth(680)
        state, self._actor = self.state, actor
        self._options = {option.move: option for option in panel.attack_options(state, actor)}
        self.move_field = ChoiceField(
            {move: option.name for move, option in self._options.items()}, _("Action")
        )
        self.move_field.set_value(
            next((move for move, option in self._options.items() if option.chosen), None)
        )
        self._summary, self._warning = label("", "muted", wrap=True), label("", "bad", wrap=True)
        self.private = FlagField(_("Private: players see neither its name nor its effects"))
        if state.solo.options.on:
            self.private.hide()
        self.targets = {other.id: FlagField(str(state.who(other))) for other in state.on_table()}
        self.refusals = {key: FlagField(_("refuses it")) for key in self.targets}
        grid = QGridLayout()
        for index, (key, box) in enumerate(self.targets.items()):
            grid.addLayout(row(box, self.refusals[key], None), *divmod(index, _COLUMNS))
            box.edited.connect(lambda key=key: self._tick(key))
        self.move_field.edited.connect(self._choose_move)
        body = (
            self.move_field,
            self._summary,
            heading(_("Targets")),
            grid,
            self._warning,
            self.roll_fields,
            self.private,
        )
        self.ask(*body, verb=_("Do it"), confirm=self.submit)
        self._choose_move()

    def _ticked(self) -> list[Actor]:
        return [actor for actor in self.state.on_table() if self.targets[actor.id].value()]

    def _choose_move(self) -> None:
        usual = [
            target.id
            for target in targeting.default_targets(self.state, self._actor, self.move_field.value())
        ]
        for key, box in self.targets.items():
            box.set_value(key in usual)
        self._describe()

    def _tick(self, ticked: str) -> None:
        if not self._options[self.move_field.value()].many_targets:
            for key, box in self.targets.items():
                box.set_value(key == ticked)
        self._describe()

    def _describe(self) -> None:
        option = self._options[self.move_field.value()]
        allies = attacks.allies_endangered(self.state, self._actor, option.move, self._ticked())
        fire = log.friendly_fire_words(names.listed(map(self.state.who, allies))) if allies else ""
        self._summary.setText(option.summary)
        self.die.setEnabled(self._actor.sheet is not None)
        self._warning.setText(names.joined(fire, panel.obstacle_to(self.state, self._actor, option.move)))
        for key, box in self.refusals.items():
            box.setVisible(option.helpful and self.targets[key].value() and key != self._actor.id)

    def command(self, die: c.Die, adjustment: Adjustment) -> c.Command:
        targets = tuple(actor.id for actor in self._ticked())
        refusing = tuple(
            key for key in targets if self.refusals[key].value() and self.refusals[key].isVisible()
        )
        return c.Attack(
            targets, self.move_field.value(), die, adjustment, self._actor.id, refusing, self.private.value()
        )


class CheckDialog(RollDialog):
    def __init__(self, parent: QWidget, context: Context, actor_id: str = "") -> None:
        super().__init__(parent, _("Free check"), context)
        state = self.state
        able = rollers(state)
        self.actor = ChoiceField({actor.id: str(state.who(actor)) for actor in able})
        self.actor.set_value(actor_id)
        own = {skills.key_of(s.name): s.name for actor in able if actor.sheet for s in actor.sheet.skills}
        everything = {key: key for key in (*skills.SKILLS, *skills.STATISTICS)} | own
        self.skill = ChoiceField({name: skills.name_of(name) for name in everything.values()})
        self.skill.set_value("perception")
        statistics = {key: skills.name_of(key) for key in skills.STATISTICS}
        self.statistic = ChoiceField({"": _("As usual")} | statistics)
        opponents = {actor.id: str(state.who(actor)) for actor in state.standing()}
        self.against = ChoiceField({"cd": _("A CD"), "": _("Nothing: the master judges")} | opponents)
        self.cd = NumberField(0, LARGEST, 19)
        self.answer = SkillField(_("The same skill"), (*skills.SKILLS, *skills.STATISTICS))
        self.slot = ChoiceField({slot: _(SLOT_NAMES[slot]) for slot in ("free", "extra", "main")})
        self.against.edited.connect(self._show_opposition)
        self._show_opposition()
        fields: dict[str, QWidget] = {
            _("Who"): self.actor,
            _("Skill"): self.skill,
            _("Statistic"): self.statistic,
            _("Against"): self.against,
            _("CD"): self.cd,
            _("Answered by"): self.answer,
            _("Action"): self.slot,
        }
        self.ask(labelled(fields.items()), self.roll_fields, verb=_("Roll"), confirm=self.submit)

    def _show_opposition(self) -> None:
        self.cd.setEnabled(self.against.value() == "cd")
        self.answer.setEnabled(self.against.value() not in ("cd", ""))

    def command(self, die: c.Die, adjustment: Adjustment) -> c.Command:
        fixed = self.against.value() == "cd"
        return c.Check(
            self.actor.value() or "",
            self.skill.value(),
            self.cd.value() if fixed else None,
            die,
            adjustment,
            statistic=self.statistic.value(),
            slot=self.slot.value(),
            opponent="" if fixed else self.against.value(),
            opposed_by=self.answer.value(),
        )


class DefenceDialog(RollDialog):
    """Any skill at all, which the rules may refuse and the master allow, and the defender's own account."""

    def __init__(self, parent: QWidget, context: Context, attack: panel.WaitingAttack) -> None:
        super().__init__(parent, _("Defence"), context)
        self._attack = attack.id
        legal = {option.command.defence: f"{option.name} {option.bonus}" for option in attack.defences}
        others = {
            key: skills.name_of(key) for key in (*skills.SKILLS, *skills.STATISTICS) if key not in legal
        }
        self.skill = ChoiceField(legal | {c.NO_DEFENCE: _("Take the blow")} | others, _("Defence"))
        self.note = TextField(_("How it goes, in the defender’s words"))
        about = label(f"{attack.title}\n{attack.detail}", wrap=True)
        self.ask(about, self.skill, self.roll_fields, self.note, verb=_("Defend"), confirm=self.submit)

    def command(self, die: c.Die, adjustment: Adjustment) -> c.Command:
        return c.Defend(self.skill.value(), die, adjustment, self._attack, self.note.value())


class AmendDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, strike: Strike) -> None:
        super().__init__(parent, _("Correct the attack"))
        roleplay, modifier = (
            sum_of(t for t in strike.roll.terms if t.kind == kind) for kind in ("roleplay", "modifier")
        )
        self.fields = {
            _("Roleplay"): NumberField(-MOST_ROLEPLAY, MOST_ROLEPLAY, roleplay),
            _("Modifier"): NumberField(-LARGEST, LARGEST, modifier),
            _("Damage"): NumberField(0, LARGEST, max(0, sum_of(strike.damage))),
        }

        def amend() -> bool:
            return context.submit(
                c.AmendAttack(strike.id, *(field.value() for field in self.fields.values()))
            )

        self.ask(labelled(self.fields.items()), verb=_("Apply"), confirm=amend)
