"""A hero's whole sheet on one page. Each field is saved as it is left."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from vtt.display import SUIT_SIGNS, Front
from vtt.games.angoli.model.cards import HeroCard, ItemCard, MalusCard, Skill, SpellCard, Weapon
from vtt.games.angoli.model.skills import KNOWN_SKILLS, skill_key, skill_name
from vtt.games.angoli.words import names
from vtt.games.angoli.words.names import suit_choices
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import CardSource
from vtt.qt.games.angoli.editors import TreasureList
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.abilities.field import AbilitiesPanel
from vtt.qt.pages.abilities.tag_fields import TagsField
from vtt.qt.widgets.basics import Part, button, column, heading, label, menu_button, panel, row, yielding
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.fields import ChoiceField, FlagField, ListField, ProseField, TextField
from vtt.qt.widgets.forms import Form, RowsField
from vtt.qt.widgets.pictures.portrait_picker import PortraitField


class SkillField(TextField):
    """Shows a known skill in the user's language, and knows it again when it is typed."""

    def __init__(self) -> None:
        super().__init__(_("Skill"), map(skill_name, KNOWN_SKILLS))

    def words_for(self, value: str) -> str:
        return skill_name(value)

    def value_of(self, typed: str) -> str:
        return skill_key(typed) if skill_key(typed) in KNOWN_SKILLS else typed


def _skill_row(form: Form) -> Sequence[Part]:
    suit = form.bind("suit", ChoiceField(SUIT_SIGNS, _("Suit")))
    return (form.bind("name", SkillField()), 1), suit, form.number("rank", _("Rank"))


class _WeaponSkill(ChoiceField):
    """A list, because a mistyped skill would quietly be a new one with no rank."""

    def __init__(self, on_the_sheet: Callable[[], list[str]]) -> None:
        self._on_the_sheet = on_the_sheet
        super().__init__({}, _("Skill"))
        self.narrow(6)

    def _list(self, current: str) -> None:
        names = {skill_key(name): name for name in ("shooting", "melee", *self._on_the_sheet(), current)}
        self.set_choices({name: skill_name(name) for name in names.values()})

    def set_value(self, value: str | None) -> None:
        if value is not None and value not in self._values:
            self._list(value)
        super().set_value(value)

    def showPopup(self) -> None:
        self._list(self.value())
        super().showPopup()


def _malus_row(form: Form) -> Sequence[Part]:
    malus: MalusCard = form.value()
    name = yielding(label(localise(malus.name), "bad"))
    name.setToolTip(plain_tooltip(localise(malus.text)))
    return [(name, 1)]


class HeroSheet(QWidget):
    def __init__(self, context: CardSource) -> None:
        super().__init__()
        self._context = context
        form = self.form = Form(HeroCard(name=""), self)
        self._front = CardPanel(context.pictures, 150)
        self._nerve = label("", "muted")
        self.portrait = form.bind("picture", PortraitField(context.library.pictures, context.pictures.read))
        self.portrait.accept_drops_on(self)
        self.skills = form.bind("skills", RowsField(_skill_row, _("None yet. A skill with no rank is +0.")))
        self.weapons = form.bind("weapons", RowsField(self._weapon_row, _("None yet. Bare hands deal 1.")))
        self.items = form.bind("items", TreasureList(_("None yet."), source=context))
        self.spells = form.bind("spells", TreasureList(_("None yet."), source=context))
        self._unlearned_title = heading(_("Found, not yet learned"), 0.9)
        self.setLayout(row((self._identity(), 5), (self._training(), 6), (self._belongings(), 5)))

    def _identity(self) -> QWidget:
        form = self.form
        scores = {name: _(names.STAT_NAMES[name]) for name in ("hit_points", "athletics", "armour", "mythos")}
        return panel(
            form.bind("name", TextField(_("Name"))),
            row(self._front, column(form.numbers(suit_choices(), 1), self._nerve, None, self.portrait)),
            form.numbers(scores, 1),
            form.bind("physical_deck", FlagField(_("Draws from a physical deck"))),
            None,
        )

    def _training(self) -> QWidget:
        add_weapon = button(_("Add"), lambda: self.weapons.append(Weapon(_("Weapon"))))
        return panel(
            row(heading(_("Skills")), None, menu_button(_("Add"), self._fill_skills)),
            self.skills,
            row(heading(_("Weapons")), label(_("name, skill, damage"), "muted"), None, add_weapon),
            self.weapons,
            AbilitiesPanel(self._context, self.form),
            None,
        )

    def _belongings(self) -> QWidget:
        form = self.form
        add_item, add_spell = (
            self.items.add_button(self._context, ItemCard),
            self.spells.add_button(self._context, SpellCard),
        )
        return panel(
            form.bind("description", ProseField(_("Description"), 4)),
            heading(_("Words")),
            form.bind("words", ListField(_("Traits, separated by commas"))),
            form.bind("malus", RowsField(_malus_row)),
            row(heading(_("Items")), None, add_item),
            self.items,
            row(heading(_("Spells")), None, add_spell),
            self.spells,
            self._unlearned_title,
            form.bind("unlearned_spells", TreasureList(source=self._context)),
            None,
        )

    def _weapon_row(self, form: Form) -> Sequence[Part]:
        skill = form.bind("skill", _WeaponSkill(lambda: [skill.name for skill in self.skills.value()]))
        name, tags = form.bind("name", TextField(_("Weapon"))), form.bind("tags", TagsField(self._context))
        return [(column(row((name, 3), (skill, 2), form.number("damage", _("Damage"))), tags, spacing=2), 1)]

    def _fill_skills(self, menu: QMenu) -> None:
        held = {skill_key(skill.name) for skill in self.skills.value()}
        for key, (name, suit) in KNOWN_SKILLS.items():
            if key not in held:
                menu.addAction(_(name), partial(self.skills.append, Skill(key, suit, 1), "rank"))
        menu.addAction(_("Another skill"), lambda: self.skills.append(Skill(_("Another skill"), rank=1)))

    def show_front(self, card: HeroCard) -> None:
        self._front.show_face(Front(localise(card.name), card.picture))

    def load(self, card: HeroCard) -> None:
        self.form.load(card)
        self.show_front(card)
        self._nerve.setText(f"{_('Nerve')} {card.nerve}")
        self._unlearned_title.setVisible(bool(card.unlearned_spells))
