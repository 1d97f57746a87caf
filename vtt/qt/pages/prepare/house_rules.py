"""A game's house rules: for a new campaign, and to change later."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from vtt.engine.commands import Command
from vtt.engine.wording import HouseRule, month_names
from vtt.features.hero_guide import HeroGuide
from vtt.features.table.dates import date_of
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.context.setup import Setup
from vtt.qt.widgets.basics import Part, button, column, heading, holder, label, row, yielding
from vtt.qt.widgets.fields import ChoiceField, NumberField
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.rules_grid import rules_grid

T = TypeVar("T")

_YEARS = 2, 8999


class RulesSetup(Setup):
    def __init__(
        self, library: Library, system: str, guide: HeroGuide, rulebook: T, setting: Callable[[T], Command]
    ) -> None:
        super().__init__(library, system, guide)
        self.rules = Form(rulebook, self)
        self._rulebook: object = rulebook
        self._setting: Callable[[Any], Command] = setting
        game = GAMES[system]
        self._usual_date = date = game.journal.today(game.new(0, ())[0])
        self._day, self._year = (
            NumberField(1, 31, date.day, _("Day")),
            NumberField(*_YEARS, date.year, _("Year")),
        )
        self._month = ChoiceField(dict(enumerate(month_names(), start=1)), _("Month"))
        self._month.set_value(date.month)

    def lay_out(self, own: Part, table: Mapping[str, HouseRule]) -> None:
        """What else the game asks comes between the date and the rules, which are folded away."""
        date = row(heading(_("The story begins on")), self._day, self._month, self._year, None)
        self._folded = holder(rules_grid(self.rules, table))
        self._folded.hide()
        self._fold = button(f"{_('House rules')} ▸", self._unfold, flat=True)
        self._table, self._advice = table, yielding(label("", "muted", wrap=True))
        self.rules.edited.connect(self._advise)
        self._advise()
        title = row(self._fold, (self._advice, 1), spacing=12)
        self.setLayout(column(self.party, date, own, title, self._folded, None, spacing=12))

    def propose(self, rules: object) -> None:
        self.rules.load(rules)
        self._advise()

    def _advise(self) -> None:
        chosen = self.rules.value()
        changed = [
            _(rule.title)
            for name, rule in self._table.items()
            if getattr(chosen, name) != getattr(self._rulebook, name)
        ]
        if changed:
            advice = _("Unlike the rulebook: {rules}. You can change them later.")
        else:
            advice = _("As they stand they play the rulebook. You can change them later.")
        self._advice.setText(advice.format(rules=", ".join(changed)))

    def _unfold(self) -> None:
        opening = self._folded.isHidden()
        self._folded.setVisible(opening)
        self._fold.setText(f"{_('House rules')} {'▾' if opening else '▸'}")

    def other_date(self) -> datetime.date | None:
        date = date_of(self._day.value(), self._month.value(), self._year.value())
        return None if date == self._usual_date else date

    def commands(self) -> Sequence[Command]:
        chosen = self.rules.value()
        return [*([] if chosen == self._rulebook else [self._setting(chosen)]), *super().commands()]


class RulesPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._views: dict[Form, Callable[[Any], object]] = {}

    def form_of(self, view: Callable[[Any], T], setting: Callable[[T], Command]) -> Form:
        """It shows what `view` gives, and sends each edit."""

        def save() -> None:
            if form.value() != self.context.ask(view):
                self.submit_or_revert(setting(form.value()))

        form = Form(self.context.ask(view), self)
        form.edited.connect(save)
        self._views[form] = view
        return form

    def refresh(self) -> None:
        for form, view in self._views.items():
            form.load(self.context.ask(view))
