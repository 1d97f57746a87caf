"""A hero's or an NPC's whole sheet on one page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from vtt.display import Front
from vtt.games.newreality.model import hands
from vtt.games.newreality.model.cards import HeroCard, NpcCard, Sheet, Skill, Weapon
from vtt.games.newreality.model.skills import COMBAT_SKILLS, SKILLS, STATISTICS, key_of, name_of
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import CardSource
from vtt.qt.games.newreality.editors import PartyField, inventory_editor, talents_editor
from vtt.qt.games.newreality.effect_fields import SkillField, abilities_of
from vtt.qt.pages.abilities.tag_fields import TagsField
from vtt.qt.widgets.basics import (
    Part,
    button,
    column,
    heading,
    holder,
    label,
    menu_button,
    panel,
    row,
    scrolling,
)
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField, ListField, ProseField, TextField
from vtt.qt.widgets.forms import Form, RowsField, captioned
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.pictures.portrait_picker import PortraitField
from vtt.qt.widgets.tactic_field import tactic_field


def _skill_row(form: Form) -> Sequence[Part]:
    key = key_of(form.value().name)
    usual = {"": name_of(SKILLS.get(key, "intellect"))}
    statistic = form.bind(
        "statistic", ChoiceField(usual | {one: name_of(one) for one in STATISTICS}, _("Statistic"))
    )
    statistic.setEnabled(key not in COMBAT_SKILLS)
    return (form.bind("name", SkillField(_("Skill"))), 1), statistic, form.number("rank", _("Rank"))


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
    return wielded, (column(numbers, tags, spacing=2), 1)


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


class SheetEditor(QWidget):
    def __init__(self, context: CardSource) -> None:
        super().__init__()
        form = self.form = Form(HeroCard(name=""), self)
        self._front = CardPanel(context.pictures, 130)
        self.portrait = form.bind("picture", PortraitField(context.library.pictures, context.pictures.read))
        self.portrait.accept_drops_on(self)
        self.skills = form.bind("skills", RowsField(_skill_row, _("None yet.")))
        self.weapons = form.bind("weapons", _WeaponsField(context))
        basics = {"level": _("Level"), "hit_points": _("HP"), "movement": _("Metres")}
        identity = panel(
            form.bind("name", TextField(_("Name"))),
            row(self._front, column(form.numbers(basics, 1), None, self.portrait)),
            form.numbers({statistic: name_of(statistic) for statistic in STATISTICS}, 1),
            form.bind("party", PartyField()),
            form.bind("nicknames", ListField(_("Nicknames in chat"))),
            None,
        )
        add_weapon = button(_("Add"), lambda: self.weapons.append(Weapon(_("Weapon"))))
        training = panel(
            row(heading(_("Skills")), None, menu_button(_("Add"), self._fill_skills)),
            self.skills,
            row(
                heading(_("Weapons")), label(_("tick those in hand, two at most"), "muted"), None, add_weapon
            ),
            self.weapons,
            abilities_of(context, form),
            None,
        )
        self.tactic = tactic_field()
        self.tactic.edited.connect(form.edited)
        self._tactic_row = holder(row(*captioned(self.tactic), None))
        self._tactic_row.hide()
        powers = panel(
            form.bind("description", ProseField(_("Description"), 4)),
            form.bind("special_rules", ProseField(_("Special rules"), 2)),
            self._tactic_row,
            talents_editor(context, form),
            inventory_editor(context, form),
            None,
        )
        self.setLayout(row((identity, 4), (training, 6), (powers, 4)))

    def _fill_skills(self, menu: QMenu) -> None:
        held = {key_of(skill.name) for skill in self.skills.value()}
        for key in SKILLS:
            if key not in held:
                menu.addAction(name_of(key), partial(self.skills.append, Skill(key), "rank"))
        menu.addAction(_("Another skill"), lambda: self.skills.append(Skill(_("Another skill"))))

    def load(self, card: Sheet) -> None:
        # One editor serves heroes and NPCs, and only an NPC has a tactic.
        if isinstance(card, NpcCard):
            self.form.fields["tactic"] = self.tactic
        else:
            self.form.fields.pop("tactic", None)
        self._tactic_row.setVisible(isinstance(card, NpcCard))
        self.form.load(card)
        self.show_front(card)

    def show_front(self, card: Sheet) -> None:
        self._front.show_face(Front(localise(card.name), card.picture))


class NpcDialog(Dialog):
    def __init__(
        self, context: CardSource, parent: QWidget, card: Sheet, keep: Callable[[Any], bool]
    ) -> None:
        super().__init__(parent, _("NPC"))
        self.sheet = SheetEditor(context)
        self.sheet.load(card)
        self.sheet.form.edited.connect(lambda: self.sheet.load(self.sheet.form.value()))
        self.resize(1080, 660)
        self._keep = keep
        self.ask((scrolling(self.sheet), 1), verb=_("Apply"), confirm=self._apply)

    def _apply(self) -> bool:
        card = self.sheet.form.value()
        if not localise(card.name):
            explain(self.sheet.form.fields["name"], _("Give it a name."))
            return False
        return self._keep(card)
