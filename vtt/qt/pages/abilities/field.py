"""A card's abilities in its editor: a sentence each, and the ready ones to add."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from vtt.features.abilities import words
from vtt.features.abilities.model import BaseAbility, When
from vtt.features.abilities.ready import Ready, ready_abilities, usual_effect
from vtt.platform.i18n import _
from vtt.qt.art.cards import Face
from vtt.qt.context.context import CardSource
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.abilities.dialog import AbilityDialog
from vtt.qt.pages.abilities.effect_row import OwnFields
from vtt.qt.widgets.basics import (
    Part,
    button,
    column,
    heading,
    holder,
    label,
    literal,
    menu_button,
    row,
    scrolling,
    yielding,
)
from vtt.qt.widgets.forms import Form, RowsField
from vtt.qt.widgets.menus import submenu


class AbilitiesField(RowsField):
    """`card` is the form of the card that has them, and `face` the side of it that shows them."""

    def __init__(
        self, source: CardSource, card: Form, own: OwnFields, face: Callable[[Any], Face | None]
    ) -> None:
        super().__init__(self._row, _("None yet. The table plays an ability by itself."))
        assert source.game.abilities
        self._source, self._vocabulary = source, source.game.abilities
        self._card, self._own, self._face = card, own, face

    @property
    def _fights(self) -> bool:
        return hasattr(self._card.value(), "hit_points")

    def _row(self, form: Form) -> Sequence[Part]:
        sentence = yielding(label(words.sentence(form.value(), self._vocabulary), wrap=True))
        sentence.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        edit = button(_("Edit…"), lambda: self.write(form.value(), self.position(form)), flat=True)
        return [(sentence, 1), edit]

    def fill_menu(self, menu: QMenu) -> None:
        for group, members in ready_abilities(self._vocabulary, fights=self._fights).items():
            listed = submenu(menu, group)
            for one in members:
                entry = listed.addAction(literal(one.label), partial(self._add, one))
                sentences = "" if one.open else words.rules_text("", one.abilities, self._vocabulary)
                entry.setToolTip(plain_tooltip(sentences))
        menu.addSeparator()
        effects = (usual_effect("damage", self._vocabulary),)
        blank = self._vocabulary.ability(
            when="hits" if self._fights else "used", target="victim", effects=effects
        )
        menu.addAction(_("Write your own…"), partial(self._add, Ready("", (blank,), open=True)))

    def _add(self, ready: Ready) -> None:
        if ready.open:
            self.write(ready.abilities[0], len(self.rows))
        else:
            self.change((*self.value(), *ready.abilities))

    def write(self, ability: BaseAbility, position: int) -> None:
        """At the end of the list, it is a new one."""
        before = self.value()

        def face(written: BaseAbility) -> Face | None:
            abilities = (*before[:position], written, *before[position + 1 :])
            return self._face(replace(self._card.value(), abilities=abilities))

        def keep(written: BaseAbility) -> None:
            # With an id, a fight that is under way still knows it as spent or shown.
            known = position < len(before) and written != ability
            free = all(one.id != ability.key for one in before)
            self.put(position, replace(written, id=ability.key) if known and free else written)

        moments: list[When] = [when for when in words.WHEN_NAMES if when != "used" or not self._fights]
        AbilityDialog(self, self._source, self._vocabulary, self._own, ability, moments, face, keep)


class AbilitiesPanel(QWidget):
    def __init__(
        self,
        source: CardSource,
        form: Form,
        own: OwnFields | None = None,
        face: Callable[[Any], Face | None] | None = None,
    ) -> None:
        super().__init__()
        field = form.bind("abilities", AbilitiesField(source, form, own or {}, face or source.game.back))
        self._field = field
        title = row(heading(_("Abilities")), None, menu_button(_("Add an ability"), field.fill_menu))
        self._column = column(title, field)
        self.setLayout(self._column)

    def scroll_by_itself(self) -> None:
        """For a place of a fixed height. It keeps the newest in sight."""
        area = scrolling(holder(column(self._field, None)))
        area.verticalScrollBar().rangeChanged.connect(self._follow)
        self._area, self._rows = area, len(self._field.rows)
        self._column.addWidget(area, 1)

    def _follow(self, _low: int, high: int) -> None:
        if len(self._field.rows) > self._rows:
            self._area.verticalScrollBar().setValue(high)
