"""A hero's or an NPC's whole sheet on one page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from vtt.games.newreality.model import hands
from vtt.games.newreality.model.cards import HeroCard, Sheet, Skill, Weapon
from vtt.games.newreality.model.skills import COMBAT_SKILLS, SKILLS, STATISTICS, key_of, name_of
from vtt.games.newreality.words.archetypes import BASICS, STATISTIC_SCORES
from vtt.platform.i18n import _
from vtt.qt.context.context import CardSource
from vtt.qt.games.newreality.editors import inventory_editor, party_field, range_field, talents_editor
from vtt.qt.games.newreality.effect_fields import abilities_of, skill_field
from vtt.qt.pages.abilities.tag_fields import TagsField
from vtt.qt.pages.sheet import FramedSheet
from vtt.qt.widgets.basics import (
    Part,
    button,
    column,
    holder,
    label,
    menu_button,
    row,
    scrolling,
)
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField, ListField, ProseField, TextField, holds_a_name
from vtt.qt.widgets.forms import Form, RowsField, captioned
from vtt.qt.widgets.parchment import block, on_paper, prose, rule, scores
from vtt.qt.widgets.tactic_field import tactic_field


def _skill_row(form: Form) -> Sequence[Part]:
    key = key_of(form.value().name)
    usual = {"": name_of(SKILLS.get(key, "intellect"))}
    statistic = form.bind(
        "statistic", ChoiceField(usual | {one: name_of(one) for one in STATISTICS}, _("Statistic"))
    )
    statistic.setEnabled(key not in COMBAT_SKILLS)
    return (form.bind("name", skill_field(_("Skill"))), 1), statistic, form.number("rank", _("Rank"))


def _weapon_row(source: CardSource, form: Form) -> Sequence[Part]:
    kinds = {"melee": _("Melee"), "ranged": _("Ranged"), "magic": _("Magic")}
    wielded = form.bind("wielded", FlagField(""))
    wielded.setToolTip(_("In hand"))
    wielded.setAccessibleName(_("In hand"))
    kind = form.bind("kind", ChoiceField(kinds, _("Kind of attack")))
    one_handed = form.bind("one_handed", FlagField(_("One hand")))
    one_handed.setToolTip(_("A ranged weapon is used alone, unless it takes one hand: two of those add up."))
    name = form.bind("name", TextField(_("Weapon")))
    tags = form.bind("tags", TagsField(source))
    numbers = row((name, 1), one_handed, kind, form.number("damage", _("Damage")), spacing=4)
    return wielded, (column(numbers, row((tags, 1), *captioned(range_field(form)), spacing=4), spacing=2), 1)


class _WeaponsField(RowsField):
    """Its ticks are the weapons that the rules find in hand, so there is no third."""

    def __init__(self, source: CardSource) -> None:
        super().__init__(partial(_weapon_row, source), _("None yet."))
        self.edited.connect(self._show_relevant)

    def set_value(self, values: Sequence[Weapon]) -> None:
        super().set_value(hands.holding(values, hands.in_hand(values)))
        self._show_relevant()

    def _show_relevant(self) -> None:
        hand_free = len(hands.in_hand(self.value())) < hands.MOST_WIELDED
        for form, _row in self.rows:
            weapon: Weapon = form.value()
            form.fields["wielded"].setEnabled(weapon.wielded or hand_free)
            form.fields["one_handed"].setVisible(weapon.kind == "ranged")


class SheetEditor(FramedSheet):
    def __init__(self, context: CardSource) -> None:
        super().__init__(context, HeroCard(name=""))
        form = self.form
        self.skills = form.bind("skills", RowsField(_skill_row, _("None yet.")))
        self.weapons = form.bind("weapons", _WeaponsField(context))
        self.tactic = tactic_field().narrow(6)
        self.tactic.edited.connect(form.edited)
        self._tactic_row = holder(column(*captioned(self.tactic), spacing=1))
        self._tactic_row.hide()
        party, nicknames = (
            form.bind("party", party_field()),
            form.bind("nicknames", ListField(_("Nicknames in chat"))),
        )
        party.setToolTip(party.placeholderText())
        party.setPlaceholderText(_("Party"))
        add_weapon = button(_("Add"), lambda: self.weapons.append(Weapon(_("Weapon"))))
        training = column(
            block(_("Statistics"), scores(form, STATISTIC_SCORES)),
            block(_("Skills"), self.skills, aside=[menu_button(_("Add"), self._fill_skills)]),
            block(
                _("Weapons"),
                self.weapons,
                aside=[label(_("tick those in hand, two at most"), "muted"), add_weapon],
            ),
            None,
            spacing=0,
        )
        powers = column(
            block(_("Character"), scores(form, BASICS)),
            on_paper(talents_editor(context, form)),
            on_paper(inventory_editor(context, form)),
            on_paper(abilities_of(context, form)),
            None,
            spacing=0,
        )
        description = form.bind("description", ProseField(_("Description"), 2))
        rules = form.bind("special_rules", ProseField(_("Special rules"), 2))
        self.lay_out(
            [self._tactic_row, party, nicknames],
            prose((description, 3), (rules, 2)),
            (row((training, 3), rule(), (powers, 2), spacing=0), 1),
        )

    def _fill_skills(self, menu: QMenu) -> None:
        held = {key_of(skill.name) for skill in self.skills.value()}
        for key in SKILLS:
            if key not in held:
                menu.addAction(name_of(key), partial(self.skills.append, Skill(key), "rank"))
        menu.addAction(_("Another skill"), lambda: self.skills.append(Skill(_("Another skill"))))

    def load(self, card: Sheet) -> None:
        self._tactic_row.setVisible(self.keep_fields(card, {"tactic": self.tactic}))
        super().load(card)


class NpcDialog(Dialog):
    def __init__(
        self, context: CardSource, parent: QWidget, card: Sheet, keep: Callable[[Any], bool]
    ) -> None:
        super().__init__(parent, _("NPC"))
        self.sheet = SheetEditor(context)
        self.sheet.load(card)
        form = self.sheet.form
        form.edited.connect(lambda: self.sheet.load(form.value()))
        self.resize(1080, 660)
        self.ask(
            (scrolling(self.sheet), 1),
            verb=_("Apply"),
            confirm=lambda: holds_a_name(form.fields["name"]) and keep(form.value()),
        )
