"""The party of New Reality, with what the selected hero bears: effects, wounds and lost days."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from vtt.display import Row
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.model.events import AnyEvent
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.views import rosters
from vtt.games.newreality.words import names
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.newreality import dialogs
from vtt.qt.games.newreality.menus import Menus
from vtt.qt.games.newreality.sheet import SheetEditor
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.party import PartyPage
from vtt.qt.widgets.basics import Part, discard, heading, label, menu_button, panel, row, scrolling

_LETTERS_A_LINE = 32


class NewRealityParty(PartyPage):
    hero_type = HeroCard

    def __init__(self, context: Context) -> None:
        super().__init__(context, (_("Hero"), _("HP"), _("Level")), SheetEditor(context))
        self._menus = Menus(context, self)
        self.condition = scrolling(QWidget())
        self.lay_out(self.condition, (), width_in_lines=15)

    def refresh(self, events: Sequence[AnyEvent] = ()) -> None:
        super().refresh(events)
        # Its menus may be the very thing that caused this refresh.
        discard(self.condition.takeWidget())
        self.condition.setWidget(
            panel(*self._condition_of(hero), None) if (hero := self.hero()) else QWidget()
        )

    def _condition_of(self, hero: Actor) -> list[Part]:
        menus, state = self._menus, self.context.state
        effects = [
            _entry(names.badge(borne), partial(menus.effect, actor=hero, index=n))
            for n, borne in enumerate(hero.effects)
        ]
        wounds = [
            _entry(dialogs.wound_title(state, wound), partial(menus.wound, actor=hero, index=n))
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
            row(heading(_("Effects")), None, menu_button(_("Add"), partial(menus.effects, actor=hero))),
            *(effects or [label("—", "muted")]),
            row(
                heading(_("Wounds")), None, menu_button(_("Wounds and care"), partial(menus.harm, actor=hero))
            ),
            *(wounds or [label("—", "muted")]),
            *forgotten,
        ]

    def rows(self) -> list[Row]:
        return rosters.party_rows(self.context.state)

    def status_of(self, hero: Actor) -> str:
        return names.status(hero)

    def fill_hero_menu(self, menu: QMenu, hero: Actor) -> None:
        self._menus.actor(menu, hero)

    def add_command(self, card: HeroCard) -> c.Command:
        return c.AddHero(card)

    def edit_command(self, key: str, card: HeroCard) -> c.Command:
        return c.EditCard(key, card)

    def number_command(self, key: str, column: int, value: int, relative: bool) -> c.Command:
        return rosters.number_edit(key, column, value, relative)


def _entry(text: str, fill: Callable[[QMenu], None]) -> QWidget:
    control = menu_button(textwrap.fill(text, _LETTERS_A_LINE), fill, flat=True)
    control.setToolTip(plain_tooltip(text))
    control.setStyleSheet("text-align: left")
    control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return control
