"""The fields with which effects are written, wherever they appear."""

from collections.abc import Callable, Iterable, Sequence
from typing import get_args

from PySide6.QtWidgets import QLayout, QWidget

from vtt.games.newreality.model import skills
from vtt.games.newreality.model.cards import Effect, EffectKind, ItemCard, LastingKind, Power, StatusCard
from vtt.games.newreality.views.editing import EffectChoices, effect_choices
from vtt.games.newreality.words import names
from vtt.platform.i18n import Text, _, localise, spellings
from vtt.qt.context.context import CardSource
from vtt.qt.pages.abilities.field import AbilitiesPanel
from vtt.qt.widgets.basics import Part, button, column, heading, label, row
from vtt.qt.widgets.fields import ChoiceField, FlagField, ListField, OpenChoice, TermField, TextField
from vtt.qt.widgets.forms import Form, RowsField

_WITHOUT_AMOUNT = ("cleanse", "wake", "status", "note")
_USUAL_AMOUNTS: dict[EffectKind, int] = {
    "damage": 5,
    "heal": 10,
    "revive": 1,
    "modifier": 2,
    "boost": 2,
    "shield": 5,
    "lasting_damage": 3,
    "regeneration": 3,
    "push": 3,
    "pull": 3,
}


def _usual_effect(kind: EffectKind, *, helpful: bool = False) -> Effect:
    """What an editor starts from: it does what its kind is called, before any number is typed."""
    amount = _USUAL_AMOUNTS.get(kind, 0)
    return Effect(kind, -amount if kind == "modifier" and not helpful else amount)


def _is_for_friends(card: object) -> bool:
    if isinstance(card, Power):
        kept_at_hand = isinstance(card, ItemCard) and (card.potion or not (card.attack or card.cd))
        return kept_at_hand or card.target == "self"
    return isinstance(card, StatusCard) and card.positive


def _stored(typed: str) -> str:
    return skills.key_of(typed) if skills.key_of(typed) in skills.KEYS.values() else typed


def skill_field(placeholder: str) -> TermField:
    return TermField(placeholder, skills.SKILLS, skills.name_of, skills.key_of)


class SkillsField(ListField):
    def words_for(self, value: Iterable[Text]) -> str:
        return ", ".join(skills.name_of(localise(name)) for name in value)

    def value_of(self, typed: str) -> tuple[Text, ...]:
        return tuple(_stored(word.strip()) for word in typed.split(",") if word.strip())


class StatusField(OpenChoice):
    def __init__(self, statuses: Iterable[Text]) -> None:
        self._names: dict[str, Text] = {localise(name).upper(): name for name in statuses}
        super().__init__({"": "—"} | {shown: shown for shown in self._names}, _("Status"))

    def value(self) -> Text:
        shown = super().value()
        return self._names.get(shown, shown) if shown else ""

    def set_value(self, value: Text | None) -> None:
        known = (shown for shown, name in self._names.items() if value and spellings(name) & spellings(value))
        shown = next(known, localise(value or ""))
        if value:
            self._names[shown] = value
        super().set_value(shown)


def abilities_of(source: CardSource, form: Form) -> QWidget:
    def status() -> StatusField:
        return StatusField(source.ask(effect_choices).statuses)

    return AbilitiesPanel(source, form, {"status": status})


def effect_fields(
    form: Form,
    choices: EffectChoices,
    kinds: Sequence[EffectKind],
    helpful: Callable[[], bool] = lambda: False,
) -> list[Part]:
    """Only the fields that the chosen kind reads are shown."""
    # A pack may have written a kind that this editor does not offer.
    offered = {kind: _(names.EFFECT_NAMES[kind]) for kind in (*kinds, form.value().kind)}
    kind, last_kind = ChoiceField(offered, _("Effect")), form.value().kind

    def follow_kind() -> None:
        """An amount that nobody typed would mean something else now: a malus's −2 makes a boost hurt."""
        nonlocal last_kind
        if abs(amount.value()) == abs(_usual_effect(last_kind).amount) or amount.value() < 0:
            amount.set_value(_usual_effect(kind.value(), helpful=helpful()).amount)
        last_kind = kind.value()

    # Before the form hears of the edit, so that it is one change.
    kind.edited.connect(follow_kind)
    form.bind("kind", kind)
    changed = {key: skills.name_of(key) for key in (*skills.GROUPS, *skills.STATISTICS, *skills.SKILLS)}
    own = {name: skills.name_of(name) for name in choices.skills}
    on = form.bind("on", OpenChoice(changed | own, _("What it changes")).narrow(9))
    status = form.bind("status", StatusField(choices.statuses).narrow(11))
    text = form.bind("text", TextField(_("What happens")))
    amount, rounds = form.number("amount", _("Amount")), form.number("rounds", _("Rounds"))
    rounds.setToolTip(_("0 is the usual duration"))
    unit = label(_("rounds"), "muted")
    metres = label("m", "muted")
    material = form.bind("material", FlagField(_("Material")))
    material.setToolTip(_("Like smoke: no defence keeps it off"))

    def show_relevant() -> None:
        chosen = kind.value()
        lasts = chosen in get_args(LastingKind)
        relevant: dict[QWidget, bool] = {
            on: chosen == "modifier",
            status: chosen in ("status", "cleanse"),
            text: chosen == "note",
            amount: chosen not in _WITHOUT_AMOUNT,
            metres: chosen in ("push", "pull"),
            rounds: lasts,
            unit: lasts,
        }
        for widget, shown in relevant.items():
            # Showing a widget that has no parent yet would open it as a window.
            if not shown or widget.parent():
                widget.setVisible(shown)

    kind.edited.connect(show_relevant)
    show_relevant()
    return [
        kind,
        on,
        status,
        (text, 9),
        amount,
        metres,
        rounds,
        unit,
        None,
        material,
        form.bind("private", FlagField(_("Private"))),
    ]


def effects_editor(
    form: Form, source: CardSource, kinds: Sequence[EffectKind] = tuple(names.EFFECT_NAMES)
) -> QLayout:
    choices = source.ask(effect_choices)

    def helpful() -> bool:
        return _is_for_friends(form.value())

    def add_effect() -> None:
        helps: EffectKind = "heal" if isinstance(form.value(), ItemCard) else "boost"
        effects.append(_usual_effect(helps if helpful() else kinds[0]))

    effects = form.bind(
        "effects",
        RowsField(lambda one: effect_fields(one, choices, kinds, helpful), _("No mechanical effect.")),
    )
    add = button(_("Add an effect"), add_effect)
    return column(row(heading(_("Effects")), None, add), effects)
