"""Editors for talents, items, hazards and mobs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from vtt.engine.cards import Card
from vtt.games.newreality.model.cards import (
    EffectCard,
    EffectKind,
    HazardCard,
    ItemCard,
    Power,
    Stack,
    TalentCard,
)
from vtt.games.newreality.model.skills import name_of
from vtt.games.newreality.views.editing import known_cards, party_names, slot_names
from vtt.games.newreality.words import faces, names
from vtt.platform.i18n import _
from vtt.qt.context.context import CardSource
from vtt.qt.games.newreality.effect_fields import SkillsField, abilities_of, effects_editor, skill_field
from vtt.qt.pages.abilities.tag_fields import TagsField
from vtt.qt.pages.card_lists import CardDialog, CardList
from vtt.qt.widgets.basics import Part, column, heading, label, row, yielding
from vtt.qt.widgets.fields import ChoiceField, FlagField, NumberField, ProseField, TermField, TextField
from vtt.qt.widgets.forms import Form, captioned, labelled
from vtt.qt.widgets.tactic_field import tactic_field

# The surroundings have no Normal Damage of their own, and cannot cause a status.
_HAZARD_KINDS: tuple[EffectKind, ...] = (
    "modifier",
    "damage",
    "lasting_damage",
    "heal",
    "regeneration",
    "push",
    "pull",
    "note",
)


def _apart(grid: QGridLayout) -> QGridLayout:
    """So that a caption is not read as belonging to the field on its left."""
    for index in range(grid.count()):
        item = grid.itemAt(index)
        if item and isinstance(caption := item.widget(), QLabel) and index % grid.columnCount():
            caption.setIndent(24)
    return grid


def attack_kinds() -> dict[str, str]:
    return {kind: _(names.STYLE_NAMES[kind]) for kind in ("melee", "ranged", "magic", "mental")}


def range_field(form: Form) -> NumberField:
    field = form.number("range", _("Range"))
    field.setToolTip(_("In metres, on a map. 0 is the usual: 2 m in melee, and otherwise no limit."))
    return field


def _drop_shape(form: Form) -> None:
    if form.fields["target"].value() != "area":
        form.fields["shape"].set_value("")
        form.fields["size"].setEnabled(False)


def _map_fields(form: Form) -> QLayout:
    """Only an area has a shape, so choosing one makes the target an area."""
    target = form.fields.get("target")
    shapes = {
        key: _(name)
        for key, name in names.SHAPE_NAMES.items()
        if target or key != "around" or key == form.value().shape
    }
    shape = ChoiceField({"": _("No shape")} | shapes, _("Shape"))
    size = form.number("size", _("Size"))
    size.setToolTip(_("A circle’s radius, a square’s side, or the length of a cone or a line"))

    def follow_shape() -> None:
        size.setEnabled(bool(shape.value()))
        if target and shape.value():
            target.set_value("area")

    # Before the form hears of the edit, so that it is one change.
    shape.edited.connect(follow_shape)
    form.bind("shape", shape)
    follow_shape()
    caption = label(_("Range"))
    caption.setIndent(16)
    reach = [caption, range_field(form), label("m", "muted")] if target else []
    note = yielding(label(_("Solo play and trials use no map."), "muted", wrap=True))
    note.setIndent(24)
    return row(label(_("On a map")), shape, size, label("m", "muted"), *reach, (note, 1), spacing=8)


def power_fields(context: CardSource, form: Form) -> list[Part]:
    card: EffectCard = form.value()
    fields: dict[str, QWidget] = {}
    flags = [form.bind("private", FlagField(_("Private: players see neither its name nor its effects")))]
    if isinstance(card, Power):
        usual = {"": _("As usual")}
        styles = usual | attack_kinds() | {"brawl": _("Melee attack, with Brawl")}
        slots = usual | slot_names()
        reach = {key: _(name) for key, name in names.REACH_NAMES.items()}
        target = ChoiceField(reach)
        target.edited.connect(lambda: _drop_shape(form))
        fields[_("Target")] = form.bind("target", target)
        fields[_("Action")] = form.bind("slot", ChoiceField(slots))
        fields[_("Attack")] = form.bind("attack", ChoiceField(styles))
        fields[_("Skill")] = form.bind("skill", skill_field(_("As usual")))
        fields[_("Attack bonus")] = form.number("bonus")
        fields[_("Answered by")] = form.bind("defences", SkillsField(_("The usual defences")))
        fields[_("CD instead of a roll")] = form.number("cd")
        fields[_("Rounds that its area lasts")] = form.number("rounds")
        fields[_("Hours it takes (0: one action)")] = form.number("hours")
    else:
        fields[_("CD to resist it (0: none)")] = form.number("cd")
        fields[_("Answered by")] = form.bind("defences", SkillsField(name_of("tenacity")))
        fields[_("Rounds (0: no end)")] = form.number("rounds")
    fields[_("Tags")] = form.bind("tags", TagsField(context))
    if isinstance(card, TalentCard):
        fields[_("Rounds before it is ready again")] = form.number("cooldown")
    if isinstance(card, ItemCard):
        flags += [
            form.bind("potion", FlagField(_("Potion"))),
            form.bind("single_use", FlagField(_("Used up after one use"))),
        ]
    kinds = tuple(names.EFFECT_NAMES) if isinstance(card, Power) else _HAZARD_KINDS
    return [
        _apart(labelled(fields.items(), 2)),
        _map_fields(form),
        row(*flags, None, spacing=16),
        effects_editor(form, context, kinds),
        *([abilities_of(context, form)] if isinstance(card, Power) else []),
    ]


power_dialog = partial(CardDialog, power_fields, width=860)


def _powers(
    context: CardSource,
    form: Form,
    field: str,
    title: str,
    card_type: type[Card],
    extra: Callable[[Form], QWidget] | None = None,
    as_row: Callable[[Any], object] = lambda card: card,
) -> QLayout:
    powers = CardList(partial(power_dialog, context), faces.effects_words, _("None yet."), extra)
    add = powers.add_button(lambda kind: context.ask(known_cards, kind), card_type, as_row=as_row)
    return column(row(heading(title), None, add), form.bind(field, powers))


def talents_editor(context: CardSource, form: Form) -> QLayout:
    return _powers(context, form, "talents", _("Talents"), TalentCard)


def inventory_editor(context: CardSource, form: Form) -> QLayout:
    return _powers(
        context,
        form,
        "items",
        _("Inventory"),
        ItemCard,
        lambda one: one.number("count", _("How many")),
        Stack,
    )


def hazards_editor(context: CardSource, form: Form) -> QLayout:
    return _powers(context, form, "hazards", _("Hazards"), HazardCard)


def party_field() -> TermField:
    """The two parties that the rules name go by their translated names."""
    names = party_names()
    keys = {name.casefold(): key for key, name in names.items()}
    hint = _("Party: the same name makes allies")
    return TermField(
        hint, names, lambda key: names.get(key, key), lambda typed: keys.get(typed.casefold(), typed)
    )


def mob_fields(context: CardSource, form: Form) -> list[Part]:
    numbers = {
        "attack_cd": _("Attack CD"),
        "defence_cd": _("Defence CD"),
        "damage": _("Damage"),
        "hit_points": _("Hit Points"),
        "initiative": _("Initiative"),
        "movement": _("Metres"),
    }
    attack: list[Part] = [
        (form.bind("attack", TextField(_("Kind of attack"))), 1),
        form.bind("attack_kind", ChoiceField(attack_kinds(), _("Attack"))),
        *captioned(range_field(form)),
        (form.bind("tags", TagsField(context)), 1),
    ]
    return [
        form.bind("special_rules", ProseField(_("Special rules"), 2)),
        _apart(form.numbers(numbers, 3)),
        row(*attack),
        row((form.bind("party", party_field()), 1), *captioned(form.bind("tactic", tactic_field()))),
        abilities_of(context, form),
        talents_editor(context, form),
    ]
