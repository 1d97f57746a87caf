"""The keys that mean the same in every game. A state has `creatures`, each with an `id` and `in_play`."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QMenu, QPushButton

from vtt.platform.i18n import _
from vtt.qt.context.actions import Action
from vtt.qt.context.context import Context
from vtt.qt.pages.table.page import TablePage
from vtt.qt.widgets.basics import menu_button, pop_up
from vtt.qt.widgets.notice import explain


def next_around(keys: Sequence[str], current: str, direction: int, wanted: Sequence[str]) -> str | None:
    """The first of `wanted` that one meets going round `keys` from `current`."""
    start = keys.index(current) if current in keys else -1 if direction > 0 else 0
    around = (keys[(start + direction * step) % len(keys)] for step in range(1, len(keys) + 1))
    return next((key for key in around if key in wanted), None)


def unseen_creatures(context: Context) -> tuple[str, ...]:
    return tuple(creature.id for creature in context.state.creatures if not creature.in_play)


def next_to_reveal(context: Context) -> str:
    """The selected creature if it is hidden, else the next hidden one: V, V, V reveals three."""
    hidden = unseen_creatures(context)
    return context.selected if context.selected in hidden else next(iter(hidden), "")


class TableKeys:
    def __init__(self, context: Context, table: TablePage) -> None:
        self.context = context
        self._page = table

    def does(self, text: str, command: object, *keys: str) -> Action:
        return Action(text, lambda: self.context.submit(command), keys)

    def say(self, text: str) -> None:
        explain(self._page.window(), text)

    def pop_up(self, fill: Callable[[QMenu], object]) -> None:
        window = self._page.window()
        pop_up(window, window.mapToGlobal(window.rect().center()), fill)

    def card_actions(
        self,
        reveal: Callable[[tuple[str, ...]], object],
        hide: Callable[[str], object],
        remove: Callable[[str], object],
    ) -> list[Action]:
        context, table = self.context, self._page

        def show(creatures: tuple[str, ...]) -> None:
            if unseen_creatures(context):
                context.submit(reveal(creatures))
            else:
                self.say(_("No creature is hidden."))

        return [
            Action(_("Add from the library"), table.search_library, ("Ctrl+K",), anywhere=True),
            Action(_("Reveal to the players"), lambda: show((next_to_reveal(context),)), ("V",)),
            Action(_("Reveal all"), lambda: show(unseen_creatures(context)), ("Shift+V",)),
            Action(_("Hide from the players"), lambda: self._on_creature(hide), ("Shift+H",)),
            Action(_("Flip on my screen"), self.flip, ("F",)),
            Action(_("More for the selected card…"), table.open_selection_menu, ("A",)),
            Action(_("Remove the selected creature"), lambda: self._on_creature(remove), ("Delete",)),
        ]

    def flip(self) -> None:
        if self.context.selected in self._page.scene.pieces:
            self._page.scene.flip(self.context.selected)
        else:
            self.say(_("Select a creature first."))

    def _on_creature(self, command: Callable[[str], object]) -> None:
        if any(creature.id == self.context.selected for creature in self.context.state.creatures):
            self.context.submit(command(self.context.selected))
        else:
            self.say(_("Select a creature first."))

    def calendar(
        self, actions: Sequence[Action], heading: Callable[[], str], date: Callable[[], str]
    ) -> QPushButton:
        def fill(menu: QMenu) -> None:
            for action in actions:
                menu.addAction(action.text, action.run)

        def show() -> None:
            session = _("Session {number}").format(number=self.context.state.session)
            control.setText(f"{session} · {heading()} ▾")
            control.setToolTip(date())

        control = menu_button("", fill, flat=True)
        self.context.controller.changed.connect(show)
        return control
