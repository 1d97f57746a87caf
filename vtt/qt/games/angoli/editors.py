"""Editors that the sheet, the encounters and the card tables share: effects, items and spells."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from vtt.games.angoli.model.cards import (
    TIMED_KINDS,
    Effect,
    EffectCard,
    ItemCard,
    Target,
)
from vtt.games.angoli.words import names
from vtt.games.angoli.words.abilities import card_words
from vtt.platform.i18n import _
from vtt.qt.context.context import CardSource
from vtt.qt.pages.abilities.field import AbilitiesPanel
from vtt.qt.pages.abilities.tag_fields import TagsField
from vtt.qt.pages.card_lists import CardDialog, CardList
from vtt.qt.widgets.basics import Part, button, column, heading, label, row
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.forms import Form, RowsField, captioned


def _effect_row(form: Form) -> Sequence[Part]:
    kind = form.bind(
        "kind", ChoiceField({kind: _(name) for kind, name in names.EFFECT_NAMES.items()}, _("Effect"))
    )
    rounds, unit = form.number("rounds", _("Rounds")), label(_("rounds"), "muted")

    def show_rounds() -> None:
        rounds.setEnabled(kind.value() in TIMED_KINDS)
        unit.setEnabled(kind.value() in TIMED_KINDS)

    kind.edited.connect(show_rounds)
    show_rounds()
    return kind, form.number("amount", _("Amount")), rounds, unit, None


def _natural_target(effect: Effect) -> Target:
    if effect.kind == "heal":
        return "hero"
    return "foe" if effect.kind in ("damage", "lose_turn") or effect.amount < 0 else "self"


def effects_editor(form: Form, targets: Sequence[Target]) -> QLayout:
    """A blank item's or spell's target follows its first effect, until the writer chooses one."""
    following = chosen = False

    def add() -> None:
        nonlocal following
        card: EffectCard = form.value()
        has_user = "self" in targets
        following = has_user and not chosen and card.target == "self" and not card.acts
        friendly = has_user and not following and card.target in ("self", "hero", "heroes")
        effects.append(Effect("heal" if friendly else "damage"), "amount")

    def follow() -> None:
        if following and effects.value():
            form.fields["target"].set_value(_natural_target(effects.value()[0]))
            form.edited.emit()

    def choose() -> None:
        nonlocal following, chosen
        following, chosen = False, True

    effects = form.bind("effects", RowsField(_effect_row, _("No mechanical effect.")))
    title = row(heading(_("Effects")), None, button(_("Add an effect"), add))
    if not targets:
        return column(title, effects)
    choices = ChoiceField({target: _(names.TARGET_NAMES[target]) for target in targets}, _("Target"))
    title.insertWidget(1, form.bind("target", choices))
    choices.edited.connect(choose)
    effects.edited.connect(follow)
    return column(title, effects, form.bind("first_aid", FlagField(_("Rescues a dying hero"))))


def treasure_fields(source: CardSource, form: Form) -> list[Part]:
    value = {"cost": _("Value in tokens")}
    if isinstance(form.value(), ItemCard):
        used_up = form.bind("single_use", FlagField(_("Used up after one use")))
        slots = {
            "": _("Takes the turn if it harms, heals or stuns"),
            "main": _("Always takes the turn"),
            "free": _("Always quick"),
        }
        slot = form.bind("slot", ChoiceField(slots, _("Action")))
        costs = column(form.numbers(value | {"stake": _("Stake")}), row(*captioned(slot), None), used_up)
    else:
        prices = form.numbers(value | {"sacrifice": _("Sacrifice"), "nerve_cost": _("Nerve to cast")})
        costs = column(prices, form.bind("rite", FlagField(_("A night-long rite: not in a fight"))))
    tags = row(*captioned(form.bind("tags", TagsField(source))))
    return [costs, effects_editor(form, list(names.TARGET_NAMES)), tags, AbilitiesPanel(source, form)]


def treasure_list(
    source: CardSource, empty: str = "", extra: Callable[[Form], QWidget] | None = None
) -> CardList:
    return CardList(partial(CardDialog, treasure_fields, source), card_words, empty, extra)
