"""A game's house rules: for a new campaign, and to change later."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from vtt.engine.commands import Command
from vtt.engine.wording import HouseRule
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.context.setup import Setup
from vtt.qt.widgets.basics import Part, column, heading, label, row
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.rules_grid import rules_grid

T = TypeVar("T")


class RulesSetup(Setup):
    def __init__(self, library: Library, system: str, rulebook: T, setting: Callable[[T], Command]) -> None:
        super().__init__(library, system)
        self.rules = Form(rulebook, self)
        self._rulebook: object = rulebook
        self._setting: Callable[[Any], Command] = setting

    def lay_out(self, own: Part, table: Mapping[str, HouseRule]) -> None:
        """What else the game asks comes between the party and the rules."""
        advice = label(_("As they stand they play the rulebook. You can change them later."), "muted")
        title = row(heading(_("House rules")), advice, None, spacing=12)
        self.setLayout(column(self.party, own, title, rules_grid(self.rules, table), None, spacing=10))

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
