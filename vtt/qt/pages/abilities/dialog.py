"""Writing one ability as a sentence of a few choices, beside the back that it makes."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QWidget

from vtt.engine.cards import BadField
from vtt.features.abilities import words
from vtt.features.abilities.checking import check_ability, out_of_place
from vtt.features.abilities.model import BaseAbility, BaseEffect, When, suits, targets_for
from vtt.features.abilities.ready import usual_effect
from vtt.features.abilities.summons import with_summons
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.platform.i18n import _, capital
from vtt.qt.art.cards import Face
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import text_size
from vtt.qt.context.context import CardSource
from vtt.qt.pages.abilities.effect_row import OwnFields, effect_row
from vtt.qt.pages.abilities.tag_fields import TagField
from vtt.qt.widgets.basics import Part, button, column, heading, holder, label, panel, row, scrolling
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField, OpenChoice, TextField
from vtt.qt.widgets.forms import Form, RowsField
from vtt.qt.widgets.notice import explain


class AbilityDialog(Dialog):
    """`face` gives the side of the card that would show an ability, if it has one."""

    def __init__(
        self,
        parent: QWidget,
        source: CardSource,
        vocabulary: Vocabulary,
        own: OwnFields,
        ability: BaseAbility,
        moments: Sequence[When],
        face: Callable[[BaseAbility], Face | None],
        keep: Callable[[BaseAbility], object],
    ) -> None:
        super().__init__(parent, _("Ability"))
        self._source, self._vocabulary, self._own = source, vocabulary, own
        self._face, self._keep = face, keep
        self._blank = vocabulary.ability()
        self._last = ability
        self._moments = dict.fromkeys((*moments, ability.when))
        # The widgets that go with a field, and are shown only while it means something.
        self._sometimes: dict[str, QWidget] = {}
        self.form = Form(ability, self)
        self.back = CardPanel(source.pictures, 280)
        self.sentence = label(wrap=True)
        self.sentence.setFont(body_font(text_size() * 1.15, italic=True))
        fields = column(self._choices(), None)
        self.form.edited.connect(self._follow)
        self.resize(1160, 570)
        right = column((scrolling(holder(fields)), 1), panel(self.sentence), spacing=10)
        self.ask(
            (row(column(self.back, None), (right, 1), spacing=18), 1), verb=_("Apply"), confirm=self._apply
        )
        self._show()
        self._watch_typing()
        if problem := self._problem():
            problem[0].setFocus()

    def _choices(self) -> QGridLayout:
        form, vocabulary = self.form, self._vocabulary

        def sometimes(field: str, *parts: Part) -> QWidget:
            return self._sometimes.setdefault(field, holder(row(*parts)))

        def muted(text: str) -> QWidget:
            return label(text, "muted")

        moments = {when: _(words.WHEN_NAMES[when]) for when in self._moments}
        skill = OpenChoice({"": _("any skill"), **vocabulary.skills()}, _("Skill")).narrow(12)
        check = form.number("check", _("Check"))
        check.setToolTip(_("0 needs no check"))
        when: list[Part] = [
            form.bind("when", ChoiceField(moments, _("When"))),
            sometimes("check", muted(_("and passes a check of")), check),
            sometimes("skill", form.bind("skill", skill)),
        ]
        if vocabulary.hits:
            hits = form.number("hits", _("Cards that hit"))
            when.append(sometimes("hits", muted(_("with at least")), hits, muted(_("cards"))))
        tag = form.bind("tag", TagField(self._source, _("The blow’s tag"), _("any tag")))
        self._target = ChoiceField(self._targets(self._last.when), _("Who"))
        self.effects = form.bind("effects", RowsField(self._effect_row))
        often = {"": _("every time"), **{once: _(name) for once, name in words.ONCE_NAMES.items()}}
        unless = form.bind("unless", TagField(self._source, _("Unless struck by"), _("fire, silver…")))
        lines: dict[str, QWidget | QLayout] = {
            _("Name"): form.bind("name", TextField(_("What the table will call it"))),
            _("When"): row(*when, sometimes("tag", muted(_("with the tag")), tag), None),
            _("Who"): row(form.bind("target", self._target), None),
            _("Does what"): column(self.effects, row(button(_("Add an effect"), self._add_effect), None)),
            _("Limits"): row(
                sometimes("once", form.bind("once", ChoiceField(often, _("How often")))),
                form.bind("half", FlagField(_("only at half its Hit Points or less"))),
                sometimes("optional", form.bind("optional", FlagField(_("by choice")))),
                None,
                spacing=14,
            ),
            _("Unless"): row(
                muted(_("it was struck by")),
                (unless, 1),
                muted(_("or has the condition")),
                (form.bind("unless_condition", TextField(_("Grounded, soaked…"))), 1),
            ),
            _("Own words"): form.bind("text", TextField(_("For the back, in place of the sentence below"))),
        }
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(12)
        for place, (title, part) in enumerate(lines.items()):
            caption = heading(title)
            caption.setContentsMargins(0, 4, 0, 0)
            grid.addWidget(caption, place, 0, Qt.AlignmentFlag.AlignTop)
            grid.addLayout(row((part, 1)), place, 1)
        grid.setColumnStretch(1, 1)
        return grid

    def _targets(self, when: When) -> dict[str, str]:
        return {target: words.target_name(when, target) for target in targets_for(when)}

    def _effect_row(self, form: Form) -> list[Part]:
        return effect_row(self._source, self._vocabulary, self._own, form, timed=self._last.when != "always")

    def _add_effect(self) -> None:
        kind = "immune" if self._last.when == "always" else "damage"
        self.effects.append(usual_effect(kind, self._vocabulary), "tag" if kind == "immune" else "amount")

    def ability(self) -> BaseAbility:
        """What a hidden field holds is kept for when it shows again, but is no part of the ability."""
        typed: BaseAbility = self.form.value()
        blanks: dict[str, Any] = {name: getattr(self._blank, name) for name in out_of_place(typed)}
        if typed.when == "always":
            blanks["effects"] = tuple(replace(one, rounds=0) for one in typed.effects)
        return with_summons(replace(typed, **blanks))

    def _follow(self) -> None:
        """Whatever a choice has made senseless gives way to it."""
        typed, last = self.form.value(), self._last
        effects, when = typed.effects, typed.when
        if len(effects) == len(last.effects):
            effects = tuple(map(self._recast, effects, last.effects))
        if when == last.when and (misfit := next((one for one in effects if not suits(one, when)), None)):
            when = "friend_struck" if misfit.kind == "take_blow" else "round_start"
        self._last = replace(typed, when=when, effects=effects)
        shapes = ([(one.kind, one.change) for one in some] for some in (effects, last.effects))
        if next(shapes) != next(shapes) or (when == "always") != (last.when == "always"):
            self._rebuild(effects)
        self.form.fields["when"].set_value(when)
        self._target.set_choices(self._targets(when))
        self._show()
        self._watch_typing()

    def _recast(self, effect: BaseEffect, before: BaseEffect) -> BaseEffect:
        if effect.kind != before.kind:
            return usual_effect(effect.kind, self._vocabulary)
        if effect.change == before.change:
            return effect
        usual = usual_effect(effect.change or effect.kind, self._vocabulary)
        return replace(effect, amount=usual.amount, on=usual.on)

    def _rebuild(self, effects: Sequence[BaseEffect]) -> None:
        """The keyboard stays in the row that it was in."""
        focus = self.focusWidget()
        rows = enumerate(form for form, _row in self.effects.rows)
        held = [(place, name) for place, form in rows for name, one in form.fields.items() if one is focus]
        self.effects.set_value(effects)
        for place, name in held:
            self.effects.rows[place][0].fields.get(name, self.effects).setFocus()

    def _watch_typing(self) -> None:
        """Fields report an edit only when they are left, which is too late for the sentence."""
        for field in self.findChildren(QLineEdit):
            field.textChanged.connect(self._show, Qt.ConnectionType.UniqueConnection)

    def _show(self) -> None:
        ability = self.ability()
        hidden = out_of_place(ability)
        for field, widget in self._sometimes.items():
            widget.setVisible(field not in hidden)
        self._target.setEnabled(self._target.count() > 1)
        said = words.sentence(replace(ability, text=""), self._vocabulary)
        self.sentence.setText(said if ability.effects else _("Add an effect."))
        self.back.show_face(face := self._face(ability))
        self.back.setVisible(face is not None)

    def _problem(self) -> tuple[QWidget, str] | None:
        try:
            check_ability(self.ability())
        except BadField as bad:
            place, _dot, name = bad.field.removeprefix("effects[").rpartition("].")
            form = self.effects.rows[int(place) - 1][0] if place else self.form
            return form.fields.get(name, self.ok), f"{capital(bad.problem)}."
        return None

    def _apply(self) -> bool:
        if problem := self._problem():
            explain(*problem)
            return False
        self._keep(self.ability())
        return True
