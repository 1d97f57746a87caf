"""Editors that the sheet, the encounters and the card tables share: effects, items and spells."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from vtt.i18n import _, localise
from vtt.qt.master.widgets.basics import Part, button, column, heading, label, literal, row
from vtt.qt.master.widgets.dialogs import Dialog
from vtt.qt.master.widgets.fields import ChoiceField, FlagField, ProseField, TextField
from vtt.qt.master.widgets.forms import Form, RowsField
from vtt.qt.master.widgets.notice import explain
from vtt.qt.models.rows import plain_tooltip
from vtt.systems.angoli.cards import TIMED_KINDS, Effect, ItemCard, SpellCard, Target, Treasure
from vtt.systems.angoli.words import names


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


def effects_editor(form: Form, targets: Sequence[Target]) -> QLayout:
    effects = form.bind("effects", RowsField(_effect_row, _("No mechanical effect.")))
    title = row(
        heading(_("Effects")), None, button(_("Add an effect"), lambda: effects.append(Effect("damage")))
    )
    if targets:
        choices = ChoiceField({target: _(names.TARGET_NAMES[target]) for target in targets}, _("Target"))
        title.insertWidget(1, form.bind("target", choices))
    return column(title, effects)


class TreasureDialog(Dialog):
    def __init__(self, parent: QWidget, card: Treasure, keep: Callable[[Treasure], None]) -> None:
        super().__init__(parent, _(names.KIND_NAMES[card.kind]))
        self._keep = keep
        form = self.form = Form(card, self)
        self.name = form.bind("name", TextField(_("Name")))
        body: list[Part] = [self.name, form.bind("description", ProseField(_("Description")))]
        if isinstance(card, ItemCard):
            body += [form.numbers({"cost": _("Value in tokens"), "stake": _("Stake")})]
            body += [form.bind("single_use", FlagField(_("Used up after one use")))]
        else:
            body += [
                form.numbers(
                    {
                        "cost": _("Value in tokens"),
                        "sacrifice": _("Sacrifice"),
                        "nerve_cost": _("Nerve to cast"),
                    }
                )
            ]
        self.ask(
            *body, effects_editor(form, list(names.TARGET_NAMES)), None, verb=_("Apply"), confirm=self._apply
        )

    def _apply(self) -> bool:
        if not localise(self.name.value()):
            explain(self.name, _("Give it a name."))
            return False
        self._keep(self.form.value())
        return True


class TreasureList(RowsField):
    """Items or spells, each with what it does. `extra` may add a button to a row."""

    def __init__(self, empty: str = "", extra: Callable[[Form], QWidget] | None = None) -> None:
        super().__init__(self._row, empty)
        self._extra = extra

    def _row(self, form: Form) -> Sequence[Part]:
        card: Treasure = form.value()
        name = button(
            localise(card.name),
            lambda: TreasureDialog(self, card, lambda new: self.put(self.position(form), new)),
            flat=True,
        )
        name.setToolTip(plain_tooltip(f"{localise(card.description)}\n{names.effects_words(card)}".strip()))
        name.setStyleSheet("text-align: left")
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return [(name, 1), self._extra(form)] if self._extra else [(name, 1)]

    def fill_add_menu(
        self, menu: QMenu, library: Sequence[Treasure], *own: type[ItemCard] | type[SpellCard]
    ) -> None:
        for card_type in own:
            text = _("Write an item…") if card_type is ItemCard else _("Write a spell…")
            menu.addAction(text, partial(TreasureDialog, self, card_type(name=""), self.append))
        menu.addSeparator()
        for card in library:
            menu.addAction(literal(localise(card.name)), partial(self.append, card))
