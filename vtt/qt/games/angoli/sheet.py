"""A hero's whole sheet on one page. Each field is saved as it is left."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QMenu

from vtt.display import SUIT_SIGNS
from vtt.games.angoli.model.cards import HeroCard, ItemCard, MalusCard, Skill, SpellCard, Weapon
from vtt.games.angoli.model.skills import KNOWN_SKILLS, skill_key, skill_name
from vtt.games.angoli.words.abilities import sentence
from vtt.games.angoli.words.archetypes import DEFENCES, SUIT_SCORES
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import CardSource
from vtt.qt.games.angoli.editors import treasure_list
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.abilities.field import AbilitiesPanel
from vtt.qt.pages.abilities.tag_fields import TagsField
from vtt.qt.pages.sheet import FramedSheet
from vtt.qt.widgets.basics import Part, button, column, heading, label, menu_button, row, yielding
from vtt.qt.widgets.fields import ChoiceField, FlagField, ListField, ProseField, TermField, TextField
from vtt.qt.widgets.forms import Form, RowsField
from vtt.qt.widgets.parchment import block, on_paper, prose, rule, scores


def _skill_row(form: Form) -> Sequence[Part]:
    suit = form.bind("suit", ChoiceField(SUIT_SIGNS, _("Suit")))
    name = TermField(_("Skill"), KNOWN_SKILLS, skill_name, skill_key)
    return (form.bind("name", name), 1), suit, form.number("rank", _("Rank"))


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
    lasting = [yielding(label(sentence(one), "muted", wrap=True)) for one in malus.abilities]
    return [(column(name, *lasting, spacing=0), 1)]


class HeroSheet(FramedSheet):
    def __init__(self, context: CardSource) -> None:
        super().__init__(context, HeroCard(name=""))
        self._context, form = context, self.form
        self._nerve = label()
        self.skills = form.bind("skills", RowsField(_skill_row, _("None yet. A skill with no rank is +0.")))
        self.weapons = form.bind("weapons", RowsField(self._weapon_row, _("None yet. Bare hands deal 1.")))
        self.items = form.bind("items", treasure_list(context, _("None yet.")))
        self.spells = form.bind("spells", treasure_list(context, _("None yet.")))
        self._unlearned_title = heading(_("Found, not yet learned"), 0.9)
        own_deck = form.bind("physical_deck", FlagField(_("Physical deck")))
        own_deck.setToolTip(_("Draws from a physical deck"))
        self.lay_out(
            [own_deck],
            prose(form.bind("description", ProseField(_("Description"), 2))),
            (row((self._training(), 1), rule(), (self._belongings(), 1), spacing=0), 1),
        )

    def _training(self) -> QLayout:
        add_weapon = button(_("Add"), lambda: self.weapons.append(Weapon(_("Weapon"))))
        return column(
            block(_("Statistics"), scores(self.form, SUIT_SCORES), aside=[self._nerve]),
            block(_("Skills"), self.skills, aside=[menu_button(_("Add"), self._fill_skills)]),
            block(_("Weapons"), self.weapons, aside=[label(_("name, skill, damage"), "muted"), add_weapon]),
            None,
            spacing=0,
        )

    def _belongings(self) -> QLayout:
        form, context = self.form, self._context
        words = form.bind("words", ListField(_("Traits, separated by commas")))
        unlearned = self._unlearned_title, form.bind("unlearned_spells", treasure_list(context))
        return column(
            block(_("Defence"), scores(form, DEFENCES)),
            block(_("Words"), words, form.bind("malus", RowsField(_malus_row))),
            block(_("Items"), self.items, aside=[self.items.add_button(context.cards, ItemCard)]),
            block(
                _("Spells"), self.spells, *unlearned, aside=[self.spells.add_button(context.cards, SpellCard)]
            ),
            on_paper(AbilitiesPanel(context, form)),
            None,
            spacing=0,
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

    def load(self, card: HeroCard) -> None:
        super().load(card)
        self._nerve.setText(f"{_('Nerve')} {card.nerve}")
        self._unlearned_title.setVisible(bool(card.unlearned_spells))
