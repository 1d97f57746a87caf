"""The fields of a creature, and editing the one on the table."""

from PySide6.QtWidgets import QWidget

from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard
from vtt.games.angoli.views.menus import EditOnTable
from vtt.games.angoli.words import faces, names
from vtt.platform.i18n import _
from vtt.qt.context.context import CardSource, Context
from vtt.qt.pages.abilities.field import AbilitiesPanel
from vtt.qt.pages.abilities.tag_fields import TagsField
from vtt.qt.widgets.basics import Part, column, holder, row, scrolling
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import FlagField, ProseField, TextField
from vtt.qt.widgets.forms import Form, captioned
from vtt.qt.widgets.pictures.portrait_picker import PortraitField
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


class CreatureDialog(Dialog):
    """Edits the copy on the table; the pack stays as it is."""

    def __init__(self, parent: QWidget, context: Context, creature: EditOnTable) -> None:
        super().__init__(parent, _("Edit {who}").format(who=creature.name))
        form = self.form = Form(creature.card, self)
        self._back = CardPanel(context.pictures, 280)
        fields = column(
            row(
                (form.bind("name", TextField(_("Name"))), 1),
                form.bind("picture", PortraitField(context.library.pictures, context.pictures.read)),
            ),
            form.bind("description", ProseField(_("Description"))),
            *creature_fields(context, form),
            None,
        )
        form.edited.connect(self._preview)
        self._preview()
        self.resize(1100, 660)
        self.ask(
            (row(column(self._back, None), (scrolling(holder(fields)), 1), spacing=16), 1),
            verb=_("Apply"),
            confirm=lambda: (
                form.value() == creature.card or context.submit(c.EditCreature(creature.key, form.value()))
            ),
        )

    def _preview(self) -> None:
        self._back.show_face(faces.printed_back(self.form.value()))
