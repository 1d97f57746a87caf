"""The fields of a creature, and editing the one on the table."""

from PySide6.QtWidgets import QWidget

from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, CreatureCard
from vtt.games.angoli.views.menus import EditOnTable
from vtt.games.angoli.words import names
from vtt.platform.i18n import _
from vtt.qt.context.context import CardSource, Context
from vtt.qt.pages.abilities.field import AbilitiesPanel
from vtt.qt.pages.abilities.tag_fields import TagsField
from vtt.qt.pages.card_lists import CardDialog
from vtt.qt.widgets.basics import Part, row
from vtt.qt.widgets.fields import FlagField, ProseField, TextField
from vtt.qt.widgets.forms import Form, captioned
from vtt.qt.widgets.tactic_field import tactic_field


def creature_fields(source: CardSource, form: Form) -> list[Part]:
    stats = {
        **{name: _(names.STAT_NAMES[name]) for name in ("armour", "athletics", "hit_points")},
        "attack_cards": _("Attack cards"),
        "attack_bonus": _("Attack bonus"),
        "damage": _("Damage"),
        "horror_cards": _("Horror cards"),
        "horror_modifier": _("Horror modifier"),
        "horror_damage": _("Horror damage"),
        **names.suit_choices(),
        "cost": _("Cost in tokens"),
    }
    fields: list[Part] = [
        *captioned(form.bind("special_rules", ProseField(_("Special rules"), 2))),
        row(
            *captioned(form.bind("attack", TextField(_("Kind of attack")))),
            form.bind("tags", TagsField(source)),
            *captioned(form.bind("tactic", tactic_field())),
        ),
        form.numbers(stats, 3),
    ]
    if isinstance(form.value(), AllyCard):
        fields.append(form.bind("first_aid", FlagField(_("Can rescue a dying hero"))))
    return [*fields, AbilitiesPanel(source, form)]


def edit_on_table(parent: QWidget, context: Context, creature: EditOnTable) -> None:
    """The pack stays as it is."""

    def keep(card: CreatureCard) -> bool:
        return card == creature.card or context.submit(c.EditCreature(creature.key, card))

    title = _("Edit {who}").format(who=creature.name)
    CardDialog(creature_fields, context, parent, creature.card, keep, title=title, width=840)
