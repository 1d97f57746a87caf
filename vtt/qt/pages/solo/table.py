"""The table of a solo player, who is a player: it is fed the solo projection. A game fills it in."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from vtt.display import Back, Row, Spot, TableView
from vtt.features.solo.autoplay import Autoplay
from vtt.features.solo.options import PlayOn, RestUntilHealed, Retreat, veiled_back
from vtt.features.solo.veil import Prompt
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.pages.solo.encounters import EncounterDrawer
from vtt.qt.pages.solo.pacing import Pacer
from vtt.qt.pages.solo.panel import SoloPanel
from vtt.qt.pages.table.keys import next_around
from vtt.qt.pages.table.page import SideWords, TablePage
from vtt.qt.widgets.basics import pop_up
from vtt.qt.widgets.button_row import Choice
from vtt.qt.widgets.keys import key_name


class SoloTable(TablePage):
    HAS_PREVIEW = False

    autoplay: Autoplay

    def __init__(
        self,
        context: Context,
        headers: Sequence[str],
        kinds: Mapping[str, str],
        chooser: QWidget,
        real: QWidget,
    ) -> None:
        search = _("Library · {key}").format(key=key_name("Ctrl+K"))
        words = SideWords(headers, kinds, _("Select a card to read its back."), search)
        super().__init__(context, words)
        self.pacer = Pacer(self, self.autoplay)
        self.drawer = EncounterDrawer(self, self.start_encounter)
        self.panel = SoloPanel(self.advance, self.step, chooser, real)
        self.add_controls(self.panel)
        self.pacer.toggled.connect(self._show_prompt)
        self._earned = self._backs_earned()
        self._followed = ""
        context.controller.changed.connect(self._retell)

    def _backs_earned(self) -> object:
        solo = self.context.state.solo
        return solo.veiled, [sighting.earned for sighting in solo.bestiary]

    def _retell(self) -> None:
        """The lines already in the log gain their numbers with a first victory, and lose them on undo."""
        if (earned := self._backs_earned()) != self._earned:
            self._earned = earned
            self.sides.log.reload()

    def refresh(self, events: Sequence[Any] = ()) -> None:
        self.prepare_controls()
        super().refresh(events)
        self._show_prompt()

    def table_view(self, events: Sequence[Any]) -> TableView:
        view = self.solo_view(events)
        in_action = next((piece.figure.key for piece in view.pieces if piece.figure.highlight), "")
        if in_action and in_action != self._followed:
            self.context.selected = in_action
        self._followed = in_action
        idle = not view.pieces and self.autoplay.choose(self.context.state) is None
        return replace(view, advice=self._advice()) if idle else view

    def _advice(self) -> str:
        heroes = self.context.state.heroes
        if not heroes:
            return _("Drag a hero from the library to the table, or write a sheet on the Party page.")
        if all(hero.condition == "dead" for hero in heroes):
            return _(
                "The story needs a new hero from the Party page, or a return to a checkpoint in the journal."
            )
        return _("Draw an encounter, play the adventure, or ask the oracle what happens next.")

    def _next_thing(self) -> tuple[str, Callable[[], object]]:
        """What Space does, and its name."""
        state = self.context.state
        if self.pacer.running:
            return _("Finish the round"), self.pacer.play_round
        if self.autoplay.choose(state):
            return _("Play the round") if state.fight else _("Go on"), self.pacer.play_round
        if state.adventure and not state.adventure.ending:
            return _("Back to the adventure"), partial(self.context.page_requested.emit, "adventure")
        if not any(hero.standing for hero in state.heroes):
            if self._can_rest():
                return _("Rest until healed"), self.rest
            return _("Find a hero"), partial(self.context.page_requested.emit, "party")
        return _("Draw an encounter"), partial(self.pop_up, self.drawer.fill)

    def _can_rest(self) -> bool:
        return self.context.controller.objection(RestUntilHealed()) is None

    def _show_prompt(self) -> None:
        state = self.context.state
        under_way = self.autoplay.choose(state) is not None
        choices = list(self.choices())
        if self.context.controller.objection(Retreat()) is None:
            choices.append((_("Retreat") + " · R", self.retreat))
        elif not under_way:
            if self._can_rest():
                choices.insert(0, (_("Rest until healed") + " · H", self.rest))
            choices.append((_("Oracle") + " · Q", self.ask_oracle))
        prompt = self.prompt()
        if not under_way and self.scene.pieces:
            prompt = replace(prompt, odds=self._advice())
        self.panel.show_prompt(prompt, prompt.next or self._next_thing()[0], choices, steps=under_way)

    def advance(self) -> None:
        self._next_thing()[1]()

    def step(self) -> None:
        self.context.submit(PlayOn())

    def retreat(self) -> None:
        self.context.submit(Retreat())

    def rest(self) -> None:
        self.context.submit(RestUntilHealed())

    def ask_oracle(self) -> None:
        from vtt.qt.pages.oracle.panel import OraclePanel

        self.context.page_requested.emit("journal")
        for oracle in self.window().findChildren(OraclePanel):
            oracle.focus_question()

    def pop_up(self, fill: Callable[[QMenu], object]) -> None:
        self.context.page_requested.emit("table")
        pop_up(self, self.panel.mapToGlobal(QPoint(self.panel.width() // 2, -self.panel.height())), fill)

    def menu_choice(self, text: str, fill: Callable[[QMenu], object]) -> Choice:
        return text, partial(self.pop_up, fill)

    def _hides(self, key: str) -> bool:
        state = self.context.state
        return any(one.id == key and not state.solo.shows(one.card) for one in state.creatures)

    def order_rows(self) -> list[Row]:
        unseen = {creature.id for creature in self.context.state.creatures if not creature.in_play}
        return [
            Row(row.key, row.front, ("?", "?"), (), row.front.name, row.active, row.done, row.out)
            if self._hides(row.key)
            else row
            for row in self.all_rows()
            if row.key not in unseen
        ]

    def back_of(self, key: str) -> Back | None:
        row = next((row for row in self.order_rows() if row.key == key), None)
        if row is None:
            return None
        return veiled_back(row.front.name) if self._hides(key) else self.whole_back(key)

    def click(self, spot: Spot, _where: QPoint) -> None:
        if spot.kind == "deck":
            self.step()
        elif spot.actor:
            if aim := self.aim_at(spot.actor):
                self.context.submit(aim)
            self.context.select(spot.actor)

    def step_target(self, direction: int) -> None:
        keys = [*self.scene.pieces_in_order(), *self.scene.seats]
        targets = [key for key in keys if self.aim_at(key)]
        if chosen := next_around(keys, self.context.selected, direction, targets or keys):
            self.click(Spot("piece", chosen), QPoint())

    # What a game provides

    def solo_view(self, events: Sequence[Any]) -> TableView:
        raise NotImplementedError

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def prepare_controls(self) -> None:
        raise NotImplementedError

    def choices(self) -> Sequence[Choice]:
        raise NotImplementedError

    def all_rows(self) -> list[Row]:
        raise NotImplementedError

    def whole_back(self, key: str) -> Back:
        raise NotImplementedError

    def aim_at(self, key: str) -> object | None:
        """The command that makes them the target of whoever acts, if the rules would have it."""
        raise NotImplementedError

    def start_encounter(self, encounter: Any) -> bool:
        raise NotImplementedError
