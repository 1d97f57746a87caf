"""The few things that need more than a click: a free check, moving tokens, editing a creature, the date."""

import datetime

from PySide6.QtWidgets import QWidget

from vtt.display import BANK, DESTROYED, POT, RESERVE, SUIT_SIGNS, SUITS
from vtt.engine.wording import month_names
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard
from vtt.games.angoli.model.skills import KNOWN_SKILLS, SUIT_NAMES, skill_key, skill_name, skill_of
from vtt.games.angoli.model.state import Creature, Hero, State
from vtt.games.angoli.rules.downtime import LAST_DATE
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.rules.tokens import MOST_TOKENS, balance
from vtt.games.angoli.words import faces, names
from vtt.platform.i18n import _, signed
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import Part, column, label, row
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField, NumberField, ProseField, TextField
from vtt.qt.widgets.forms import Form, captioned, labelled
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.tactic_field import tactic_field


def suit_choices() -> dict[str, str]:
    return {suit: f"{SUIT_SIGNS[suit]} {_(SUIT_NAMES[suit])}" for suit in SUITS}


class CheckDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, actor_id: str = "") -> None:
        super().__init__(parent, _("Free check"))
        self._context = context
        state: State = context.state
        able = [actor for actor in state.actors() if actor.standing and state.solo.shows(actor.card)]
        self.actor = ChoiceField({actor.id: str(who(actor)) for actor in able})
        self.actor.set_value(actor_id)
        self.skill, self.suit = ChoiceField({}), ChoiceField(suit_choices())
        self.difficulty = NumberField(1, 99, 8)
        self.secret = FlagField(_("Draw in secret"))
        self.actor.edited.connect(self._list_skills)
        self.skill.edited.connect(self._suggest_suit)
        self._list_skills()
        fields = {
            _("Who"): self.actor,
            _("Skill"): self.skill,
            _("Suit"): self.suit,
            _("Difficulty"): self.difficulty,
        }
        self.ask(labelled(fields.items()), self.secret, verb=_("Draw"), confirm=self._draw)

    def _hero(self) -> Hero | None:
        actor = self._context.state.find(self.actor.value())
        return actor if isinstance(actor, Hero) else None

    def _list_skills(self) -> None:
        choices = {"": _("None: the suit alone")}
        if hero := self._hero():
            own = [skill.name for skill in hero.card.skills]
            for name in (*own, *(key for key in KNOWN_SKILLS if key not in map(skill_key, own))):
                choices[name] = f"{skill_name(name)} {signed(skill_of(hero.card, name).rank)}"
        self.skill.set_choices(choices)
        self._suggest_suit()

    def _suggest_suit(self) -> None:
        if (hero := self._hero()) and self.skill.value():
            self.suit.set_value(skill_of(hero.card, self.skill.value()).suit)

    def _draw(self) -> bool:
        terms = (self.suit.value(), self.skill.value(), self.difficulty.value(), self.secret.value())
        self._context.page_requested.emit("table")
        return self._context.submit(c.StartCheck(self.actor.value() or "", *terms))


class TokensDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, source: str, destination: str) -> None:
        award = source == BANK and destination != POT
        super().__init__(parent, _("Special award") if award else _("Move tokens"))
        self._context = context
        state: State = context.state
        holders = {key: _(names.ACCOUNT_NAMES[key]) for key in (POT, RESERVE)} | {
            h.id: str(who(h)) for h in state.heroes
        }
        accounts = {BANK: _(names.ACCOUNT_NAMES[BANK])} | {
            key: f"{name} ({balance(state, key)})" for key, name in holders.items()
        }
        self.source = ChoiceField(accounts)
        self.destination = ChoiceField(accounts | {DESTROYED: _(names.ACCOUNT_NAMES[DESTROYED])})
        self.source.set_value(source)
        self.destination.set_value(destination)
        self.amount = NumberField(1, MOST_TOKENS, 1)
        self.note = TextField(_("For the ledger; players do not see it"))
        fields = {
            _("Tokens"): self.amount,
            _("From"): self.source,
            _("To"): self.destination,
            _("Why"): self.note,
        }
        self.ask(labelled(fields.items()), verb=_("Move"), confirm=self._move)
        self.amount.setFocus()
        self.amount.selectAll()

    def _move(self) -> bool:
        route = (self.source.value(), self.destination.value())
        return self._context.submit(c.MoveTokens(*route, self.amount.value(), self.note.value()))


def creature_fields(form: Form) -> list[Part]:
    stats = {
        **{name: _(names.STAT_NAMES[name]) for name in ("armour", "athletics", "hit_points")},
        "attack_cards": _("Attack cards"),
        "attack_bonus": _("Attack bonus"),
        "damage": _("Damage"),
        "horror_cards": _("Horror cards"),
        "horror_modifier": _("Horror modifier"),
        "horror_damage": _("Horror damage"),
        **suit_choices(),
        "cost": _("Cost in tokens"),
    }
    fields: list[Part] = [
        *captioned(form.bind("special_rules", ProseField(_("Special rules"), 2))),
        row(
            *captioned(form.bind("attack", TextField(_("Kind of attack")))),
            *captioned(form.bind("tactic", tactic_field())),
        ),
        form.numbers(stats, 3),
    ]
    if isinstance(form.value(), AllyCard):
        fields.append(form.bind("first_aid", FlagField(_("Can rescue a dying hero"))))
    return fields


class CreatureDialog(Dialog):
    """Edits the copy on the table; the pack stays as it is."""

    def __init__(self, parent: QWidget, context: Context, creature: Creature) -> None:
        from vtt.qt.widgets.pictures.portrait_picker import PortraitField

        super().__init__(parent, _("Edit {who}").format(who=who(creature)))
        form = self.form = Form(creature.card, self)
        self._back = CardPanel(context.pictures, 280)
        fields = column(
            row(
                (form.bind("name", TextField(_("Name"))), 1),
                form.bind("picture", PortraitField(context.library.pictures, context.pictures.read)),
            ),
            form.bind("description", ProseField(_("Description"))),
            *creature_fields(form),
            None,
        )
        form.edited.connect(self._preview)
        self._preview()
        self.ask(
            row(self._back, (fields, 1), spacing=16),
            verb=_("Apply"),
            confirm=lambda: (
                form.value() == creature.card or context.submit(c.EditCreature(creature.id, form.value()))
            ),
        )

    def _preview(self) -> None:
        self._back.show_face(faces.printed_back(self.form.value()))


class DateDialog(Dialog):
    """Not a date editor, which swallows a wrong key without a word."""

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, _("The date in the story"))
        self._context = context
        today: datetime.date = context.state.date
        self.day = NumberField(1, 31, today.day, _("Day"))
        months = dict(enumerate(month_names(), start=1))
        self.month = ChoiceField(months, _("Month"))
        self.month.set_value(today.month)
        self.year = NumberField(1, LAST_DATE.year - 1, today.year, _("Year"))
        advice = label(
            _("This only moves the calendar. To heal, pass weeks on the Aftermath page."), "muted", wrap=True
        )
        self.ask(row(self.day, self.month, self.year, None), advice, verb=_("Apply"), confirm=self._apply)

    def _apply(self) -> bool:
        try:
            date = datetime.date(self.year.value(), self.month.value(), self.day.value())
        except ValueError:
            explain(self.day, _("That month has no such day."))
            return False
        return date == self._context.state.date or self._context.submit(c.SetDate(date))
