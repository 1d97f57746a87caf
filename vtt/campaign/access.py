"""The one way to a campaign for any screen: what its viewer sees, and what they may send."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from vtt.campaign.campaign import Campaign, Moment
from vtt.display import Back, Front, LogLine, PublicView
from vtt.engine.actions import Action, Ask, Menu, Outcome, Steps
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.engine.errors import Refusal
from vtt.engine.events import kind_of, named_in
from vtt.engine.play import CommonWhy, explain
from vtt.features.journal import Returned
from vtt.features.printing import TwoSided
from vtt.features.solo.options import veiled_back
from vtt.features.table import sections
from vtt.features.table.controls import Controls
from vtt.features.table.sections import View
from vtt.features.table.viewpoint import Objection, Viewer, Views
from vtt.packs.library import Library
from vtt.packs.nesting import refreshed
from vtt.platform.i18n import N_, language, localise, speaking

C = TypeVar("C", bound=Card)
P = ParamSpec("P")
T = TypeVar("T")
# A view of one step's events.
Retell = Callable[[Any, Sequence[Any]], list[LogLine]]


class Denied(Enum):
    NOT_YOURS = N_("That is not yours to do now.")
    STALE = N_("The table has changed meanwhile. Look again.")


class Refused(Exception):
    def __init__(self, objection: Objection) -> None:
        super().__init__(objection.reason)
        self.objection = objection


class SeatView(Struct, frozen=True):
    """Its actions have only their words and ids: their commands would name creatures by secret keys."""

    table: PublicView
    sheet: Back | None
    actions: tuple[Action, ...]


def at_the_window(campaign: Campaign) -> Viewer:
    return Viewer("solo" if campaign.state.solo.options.on else "master", language())


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(part)


def _leaves(menu: Menu) -> Iterator[Action]:
    for action in filter(None, menu):
        yield from _leaves(action.does) if isinstance(action.does, Iterable) else [action]


class Access:
    """It is the `Viewpoint` that views are given."""

    def __init__(self, campaign: Campaign, library: Library, viewer: Viewer) -> None:
        self.campaign, self.library, self.viewer = campaign, library, viewer
        self.game = campaign.game
        self.selected = self._followed = ""

    @property
    def state(self) -> Any:
        return self.campaign.state

    @property
    def views(self) -> Views[Any]:
        return self.game.views

    @property
    def solo(self) -> bool:
        return self.viewer.role == "solo"

    @property
    def _at_window(self) -> bool:
        return self.viewer.role in ("master", "solo")

    # Sending

    def send(self, action: Command | str, *, force: bool = False, revision: int | None = None) -> list[Any]:
        """A command, or the id of an action on offer. Raises `Refused`, or `UserError` if it is not saved."""
        with speaking(self.viewer.language):
            command = action if isinstance(action, Command) else self._offered().get(action, Command())
            try:
                if revision not in (None, self.campaign.revision):
                    raise Refusal(Denied.STALE)
                self._check_right(command, force=force)
                return self.campaign.submit(command, force=force)
            except Refusal as refusal:
                raise Refused(self._worded(refusal, command)) from None

    def undo(self) -> bool:
        return self._whole().undo()

    def redo(self) -> bool:
        return self._whole().redo()

    def _whole(self) -> Campaign:
        """The campaign with its secrets, and the right to change it, which only the main window has."""
        if not self._at_window:
            with speaking(self.viewer.language):
                raise Refused(Objection(explain(Refusal(Denied.NOT_YOURS)), Command(), False))
        return self.campaign

    def _offered(self) -> dict[str, Command]:
        menu = self._gated(self.views.seat(self, self.viewer.hero)) if self.viewer.role == "seat" else ()
        return {one.id: one.does for one in reversed([*_leaves(menu)]) if isinstance(one.does, Command)}

    def _check_right(self, command: Command, *, force: bool) -> None:
        at_window = self._at_window and command != Command()
        if not at_window and (force or command not in self._offered().values()):
            raise Refusal(Denied.NOT_YOURS)
        self._check_known(command)

    def _check_known(self, command: Command) -> None:
        """To a player, a hidden creature is as one that is not there."""
        hidden = {creature.id for creature in self.state.creatures if creature.hidden}
        if self.viewer.role != "master" and hidden and hidden.intersection(_texts_in(to_builtins(command))):
            raise Refusal(CommonWhy.GONE)

    def _worded(self, refusal: Refusal, command: Command) -> Objection:
        role = self.viewer.role
        if role != "master" and any(who.hidden for who in named_in(tuple(refusal.values.values()))):
            refusal = Refusal(CommonWhy.GONE)
        elif role != "master" and refusal.code is CommonWhy.OUT_OF_RANGE:
            # The limit may be a creature's Hit Points.
            named = map(self.state.find, _texts_in(to_builtins(command)))
            if any(actor and not (self.solo and self.state.solo.shows(actor.card)) for actor in named):
                refusal = Refusal(Denied.NOT_YOURS)
        return Objection(explain(refusal), command, refusal.waivable and self._at_window)

    def objection(self, command: Command) -> Objection | None:
        """What the rules would say to a command, without doing it."""
        try:
            self._check_known(command)
            self.game.apply(self.state, command)
        except Refusal as refusal:
            with speaking(self.viewer.language):
                return self._worded(refusal, command)
        return None

    def allows(self, command: Command) -> bool:
        return self.objection(command) is None

    # Offering

    def ask(self, view: Callable[Concatenate[Any, P], T], *about: P.args, **named: P.kwargs) -> T:
        with speaking(self.viewer.language):
            return view(self, *about, **named)

    def resolve(self, outcome: Outcome) -> Outcome:
        """Works out what was left for later. A menu comes back as a list, with what the rules say to it."""
        with speaking(self.viewer.language):
            while isinstance(outcome, Ask):
                outcome = outcome.view(self, *outcome.about)
            return self._gated(outcome) if isinstance(outcome, Iterable) else outcome

    def _gated(self, menu: Menu, path: str = "") -> list[Action | None]:
        return [action and self.gate(action, path) for action in menu]

    def gate(self, action: Action, path: str = "") -> Action:
        """What the rules refuse outright has a `why_not`. What can be waived stays, with a hint."""
        does, key = action.does, f"{path}/{action.label}"
        if isinstance(does, Iterable):
            return replace(action, id=key, does=self._gated(does, key))
        first = does.outcomes[0] if isinstance(does, Steps) else does
        if not (isinstance(first, Command) and (objection := self.objection(first))):
            return replace(action, id=key)
        return replace(
            action, id=key, hint=objection.reason, why_not="" if objection.waivable else objection.reason
        )

    # Seeing

    def view(self, events: Sequence[Any] = ()) -> View:
        """For the main window. The selection follows the action, until the viewer picks another card."""
        self._whole()
        with speaking(self.viewer.language):
            table, order = sections.table(self, events), sections.order(self)
            self._follow(sections.subject(self, table), events)
            return View(
                table=table,
                order=order,
                controls=self._controls(),
                card=sections.card(self, order),
                header=sections.header(self),
            )

    def select(self, key: str, view: View) -> View:
        self.selected = key
        with speaking(self.viewer.language):
            return replace(view, controls=self._controls(), card=sections.card(self, view.order))

    def _controls(self) -> Any:
        controls = sections.controls(self)
        if isinstance(controls, Controls):
            return replace(controls, options=tuple(map(self.gate, controls.options)))
        return controls

    def _follow(self, subject: str, events: Sequence[Any]) -> None:
        """A card that has just been put behind the screen comes first, unless it is a reserve."""
        state, staged = self.state, not self.solo and "staged" in map(kind_of, events)
        if staged and state.creatures[-1].hidden and "fight" not in map(self.game.journal.role, events):
            self.selected = state.creatures[-1].id
        elif subject and (subject != self._followed or not state.find(self.selected)):
            self.selected = subject
        self._followed = subject

    def public_view(self, events: Sequence[Any] = ()) -> PublicView:
        with speaking(self.viewer.language):
            return self.game.public_view(self.state, events)

    def seat_view(self, events: Sequence[Any] = ()) -> SeatView:
        with speaking(self.viewer.language):
            hero = next((hero for hero in self.state.heroes if hero.id == self.viewer.hero), None)
            menu = self._gated(self.views.seat(self, hero.id)) if hero else ()
            actions = tuple(replace(one, does=None) for one in _leaves(menu) if isinstance(one.does, Command))
            return SeatView(self.public_view(events), hero and self.game.back(hero.card), actions)

    def log(self, moment: Moment) -> list[LogLine]:
        with speaking(self.viewer.language):
            return self.campaign.lines(moment, public=not self._at_window)

    def past(self, up_to: int, limit: int, retell: Retell | None = None) -> list[tuple[int, list[LogLine]]]:
        """The log of each step, the newest first. `retell` makes another account of them, as a ledger is."""
        campaign = self._whole() if retell else self.campaign

        def lines(moment: Moment) -> list[LogLine]:
            # Every account jumps back with a return to a checkpoint.
            if retell and not any(isinstance(event, Returned) for event in moment.events):
                return self.ask(retell, moment.events)
            return self.log(moment)

        return [(moment.step, lines(moment)) for moment in campaign.history(min(up_to, campaign.head), limit)]

    def recent(self, limit: int, after: int = 0) -> list[list[Any]]:
        return [moment.events for moment in self._whole().history(limit=limit) if moment.step > after]

    def undo_name(self) -> str | None:
        with speaking(self.viewer.language):
            return self.campaign.undo_name() if self._at_window else None

    def redo_name(self) -> str | None:
        with speaking(self.viewer.language):
            return self.campaign.redo_name() if self._at_window else None

    # The library

    def concealed(self) -> frozenset[str]:
        """The ids of the cards that no list may show."""
        solo = self.state.solo
        return self.library.concealed(self.game.id, solo.has_met) if solo.veiled else frozenset()

    def cards(self, card_type: type[C]) -> list[C]:
        return self.library.of_type(self.game.id, card_type, self.concealed())

    def encounters(self) -> list[Any]:
        saved = [
            refreshed(one, self.library.originals(self.game.id, one.id)) for one in self.state.encounters
        ]
        taken = {encounter.id for encounter in saved}
        return [
            *saved,
            *(card for card in self.cards(self.game.card_types["encounter"]) if card.id not in taken),
        ]

    def shows(self, card: Card) -> bool:
        return bool(self.state.solo.shows(card))

    def sides_of(self, card: Card) -> TwoSided | None:
        """Of a card from the library, as this viewer may read it."""
        front = Front(localise(card.name), card.picture)
        back = self.game.back(card) if self.shows(card) else veiled_back(front.name)
        return TwoSided(front, back) if back else None
