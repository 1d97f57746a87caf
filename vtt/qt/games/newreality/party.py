"""The party of New Reality, with what the selected hero bears: effects, wounds and lost days."""

import textwrap

from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.display import Row
from vtt.engine.actions import Ask, later
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.views import menus, questions, rosters
from vtt.games.newreality.words import names
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.sheet import SheetEditor
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.party import PartyPage
from vtt.qt.widgets.basics import Part, discard, heading, label, panel, row, scrolling

_LETTERS_A_LINE = 32


class NewRealityParty(PartyPage):
    hero_type = HeroCard

    def __init__(self, context: Context) -> None:
        super().__init__(context, (_("Hero"), _("HP"), _("Level")), SheetEditor(context))
        self.condition = scrolling(QWidget())
        self.lay_out(self.condition, (), width_in_lines=15)

    def refresh(self) -> None:
        super().refresh()
        # Its menus may be the very thing that caused this refresh.
        discard(self.condition.takeWidget())
        self.condition.setWidget(
            panel(*self._condition_of(hero), None) if (hero := self.hero()) else QWidget()
        )

    def _condition_of(self, hero: Actor) -> list[Part]:
        state, context = self.context.state, self.context
        effects = [
            _entry(context, names.badge(borne), later(menus.effect, hero.id, n))
            for n, borne in enumerate(hero.effects)
        ]
        wounds = [
            _entry(context, questions.wound_title(state, wound), later(menus.wound, hero.id, n))
            for n, wound in enumerate(hero.wounds)
        ]
        wording = _("Remembers nothing from {start} to {end}.")
        forgotten = [
            label(
                wording.format(start=names.moment_words(start), end=names.moment_words(end)), "bad", wrap=True
            )
            for start, end in hero.forgotten
        ]
        return [
            row(heading(_("Effects")), None, self.hero_menu(_("Add"), menus.effects)),
            *(effects or [label("—", "muted")]),
            row(heading(_("Wounds")), None, self.hero_menu(_("Wounds and care"), menus.harm)),
            *(wounds or [label("—", "muted")]),
            *forgotten,
        ]

    def rows(self) -> list[Row]:
        return rosters.party_rows(self.context.state)

    def status_of(self, hero: Actor) -> str:
        return names.status(hero)

    def edit_command(self, key: str, card: HeroCard) -> c.Command:
        return c.EditCard(key, card)


def _entry(context: Context, text: str, entries: Ask) -> QWidget:
    control = context.menu_button(textwrap.fill(text, _LETTERS_A_LINE), lambda: entries, flat=True)
    control.setToolTip(plain_tooltip(text))
    control.setStyleSheet("text-align: left")
    control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return control
