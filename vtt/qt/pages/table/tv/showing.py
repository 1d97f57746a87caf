"""Menus for what players are shown: how much of a creature, under which name, and which numbers."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from vtt.features.stage import staging
from vtt.features.stage.aliases import same_kind
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import label
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import FlagField, TextField
from vtt.qt.widgets.submenus import submenu


def fill_visibility(menu: QMenu, context: Context, parent: QWidget, creature: Any) -> None:
    levels, now = submenu(menu, _("Players see")), staging.visibility_of(context.state.staging, creature)
    for level, name in staging.VISIBILITY_NAMES.items():
        entry = context.offer(levels, _(name), staging.ShowAs(creature.id, level))
        entry.setCheckable(True)
        entry.setChecked(level == now)
    menu.addAction(_("Alias…"), lambda: AliasDialog(parent, context, creature))


class AliasDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, creature: Any) -> None:
        super().__init__(parent, _("An alias for {name}").format(name=localise(creature.card.name)))
        self.alias = TextField(_("Something in the fog"))
        self.alias.set_value(creature.alias)
        alike = tuple(one.id for one in context.state.creatures if same_kind(one.card, creature.card))
        self.everyone = FlagField(_("For all of this kind"))
        self.everyone.set_value(True)
        words = _("Players and the log use the alias, in later fights too. Leave it empty for the real name.")
        advice = label(words, "muted", wrap=True)

        def rename() -> bool:
            return context.submit(
                staging.SetAlias(alike if self.everyone.value() else (creature.id,), self.alias.value())
            )

        self.ask(self.alias, *[self.everyone] * (len(alike) > 1), advice, verb=_("Apply"), confirm=rename)


def offer_aliases(menu: QMenu, context: Context) -> None:
    """An alias outlasts its creatures, so there must be a way to drop it without one."""
    if aliases := staging.aliases_in_use(context.state.staging, context.state.creatures):
        choices = submenu(menu, _("Drop an alias"))
        for one in aliases:
            context.offer(choices, f"{one.alias} → {localise(one.name)}", staging.DropAlias(one))


def fill_public_numbers(menu: QMenu, context: Context) -> None:
    numbers: staging.PublicNumbers = context.state.staging.numbers
    options = {"damage": _("Damage dealt to creatures"), "health": _("Creatures’ Hit Points")}
    if hasattr(context.state, "pot"):
        options["pot"] = _("The pot")
    for name, text in options.items():
        entry = context.offer(
            menu, text, staging.SetPublicNumbers(replace(numbers, **{name: not getattr(numbers, name)}))
        )
        entry.setCheckable(True)
        entry.setChecked(getattr(numbers, name))
