"""The editors that open from the table: a card that is on it or is to join it, and an effect."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from vtt.features.stage.commands import AddCreatures
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import CreatureCard, Effect, HazardCard
from vtt.games.newreality.views.editing import effect_choices
from vtt.games.newreality.views.menus import Write, WriteEffect
from vtt.games.newreality.words import names
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.editors import mob_fields, power_dialog
from vtt.qt.games.newreality.effect_fields import effect_fields
from vtt.qt.games.newreality.sheet import NpcDialog
from vtt.qt.pages.card_lists import CardDialog
from vtt.qt.widgets.basics import row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import FlagField, TextField
from vtt.qt.widgets.forms import Form


class EffectDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, request: WriteEffect) -> None:
        super().__init__(parent, _("An effect on {who}").format(who=request.name))
        self.setMinimumWidth(820)
        self.form = Form(Effect("modifier", -2, 3), self)
        self.source = TextField(_("Its source. Maluses from one source do not add up."))
        self.endless = FlagField(_("Until it is removed"))
        kinds = [kind for kind in names.EFFECT_NAMES if kind not in ("normal_damage", "push", "pull")]

        def add() -> bool:
            terms = (self.form.value(), self.source.value(), self.endless.value())
            return context.submit(c.AddEffect(request.key, *terms))

        fields = row(*effect_fields(self.form, context.ask(effect_choices), kinds))
        self.ask(fields, row((self.source, 1), self.endless), verb=_("Apply"), confirm=add)


def open_editor(parent: QWidget, context: Context, request: Write | WriteEffect) -> None:
    if isinstance(request, WriteEffect):
        EffectDialog(parent, context, request)
        return
    card, key = request.card, request.key

    def keep(edited: Any) -> bool:
        if key:
            return edited == card or context.submit(c.EditCard(key, edited))
        return context.submit(c.AddHazard(edited) if isinstance(edited, HazardCard) else AddCreatures(edited))

    editors: dict[type, Callable[..., object]] = {
        CreatureCard: partial(CardDialog, mob_fields, width=640),
        HazardCard: power_dialog,
    }
    editors.get(type(card), NpcDialog)(context, parent, card, keep)
