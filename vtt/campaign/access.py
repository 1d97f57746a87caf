"""The one way to a campaign for any screen: what its viewer sees, and what they may send."""

import datetime
from collections.abc import Callable, Collection, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from vtt.campaign import evening
from vtt.campaign.campaign import Campaign, Moment
from vtt.campaign.journal.export import Chronicle, Recap, chronicle_of, recap_of
from vtt.campaign.journal.index import Indexer
from vtt.campaign.journal.notes import Checkpoint, Notebook
from vtt.campaign.journal.statistics import Statistics, statistics_of
from vtt.campaign.journal.story import Story
from vtt.campaign.viewing import Denied, Viewing
from vtt.display import Front, LogLine, PublicView
from vtt.engine.commands import Command
from vtt.engine.errors import Refusal
from vtt.engine.events import kind_of
from vtt.engine.play import explain
from vtt.engine.prepared import PreparedKind
from vtt.features.edits import as_one, edited_card
from vtt.features.journal import Returned
from vtt.features.maps import views as map_views
from vtt.features.maps.veil import veiled
from vtt.features.table import sections
from vtt.features.table.controls import Controls
from vtt.features.table.sections import View
from vtt.features.table.viewpoint import Objection, Seating, Viewer, Views
from vtt.packs.library import Library
from vtt.platform.i18n import language, speaking

P = ParamSpec("P")
T = TypeVar("T")
# A view of one step's events.
Retell = Callable[[Any, Sequence[Any]], list[LogLine]]


class Refused(Exception):
    def __init__(self, objection: Objection) -> None:
        super().__init__(objection.reason)
        self.objection = objection


def at_the_window(campaign: Campaign) -> Viewer:
    return Viewer("solo" if campaign.state.solo.options.on else "master", language())


def known_to_players(views: Views[Any], state: Any) -> Any:
    return views.without_secrets(veiled(state))


class Access(Viewing):
    def __init__(self, campaign: Campaign, library: Library, viewer: Viewer) -> None:
        super().__init__(campaign.game, library, viewer)
        self._campaign = campaign
        self._followed = ""

    @property
    def state(self) -> Any:
        state = self._campaign.state
        return state if self._at_window else known_to_players(self.views, state)

    @property
    def seating(self) -> Seating:
        return self._campaign.seating

    # Sending

    def send(self, command: Command, *, force: bool = False) -> list[Any]:
        """For the main window. Raises `Refused`, or `UserError` if it is not saved."""
        campaign = self._whole()
        with speaking(self.viewer.language):
            try:
                self._check_known(command)
                return campaign.submit(command, force=force)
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
        return self._campaign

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
            state = self._campaign.state
            view = evening.with_evening(self.game.public_view(state, events), self._campaign)
            # A map's picture is whole, so it goes to no screen that lies in a player's hands.
            if not state.staging.map or self.viewer.role not in ("master", "tv"):
                return view
            return replace(view, map=map_views.for_players(state, state.staging.map, view, self.views.on_map))

    def _lines(self, moment: Moment) -> list[LogLine]:
        with speaking(self.viewer.language):
            return self._campaign.lines(moment, public=not self._at_window)

    def _edits_ending_at(self, moment: Moment) -> list[LogLine]:
        """Successive edits of one card are told once, with the last of them."""
        campaign, card = self._campaign, edited_card(moment.events)
        if (following := campaign.moment_after(moment.step)) and edited_card(following.events) == card:
            return []
        run = [moment]
        while edited_card((earlier := campaign.history(run[-1].step - 1, 1)[0]).events) == card:
            run.append(earlier)
        edit = as_one([one.events[0] for one in reversed(run)])
        return self._lines(replace(moment, events=[edit])) if edit else []

    def past(self, up_to: int, limit: int, retell: Retell | None = None) -> list[tuple[int, list[LogLine]]]:
        """The log of each step, the newest first. `retell` makes another account of them, as a ledger is."""
        campaign = self._whole() if retell else self._campaign

        def lines(moment: Moment) -> list[LogLine]:
            # Every account jumps back with a return to a checkpoint.
            if retell and not any(isinstance(event, Returned) for event in moment.events):
                return self.ask(retell, moment.events)
            return self._edits_ending_at(moment) if edited_card(moment.events) else self._lines(moment)

        return [(moment.step, lines(moment)) for moment in campaign.history(min(up_to, campaign.head), limit)]

    def recent(self, limit: int, after: int = 0) -> list[list[Any]]:
        return [moment.events for moment in self._whole().history(limit=limit) if moment.step > after]

    def undo_name(self) -> str | None:
        with speaking(self.viewer.language):
            return self._campaign.undo_name() if self._at_window else None

    def redo_name(self) -> str | None:
        with speaking(self.viewer.language):
            return self._campaign.redo_name() if self._at_window else None

    def next_edit(self, kind: PreparedKind, *, redo: bool) -> list[Any]:
        """The events of the edit that would be undone, or redone."""
        return self._whole().prepared.next_edit(kind.field, redo=redo)

    def props_seen(self) -> set[str]:
        return evening.seen_props(self._whole())

    # The journal

    def read(self, part: Callable[Concatenate[Story, P], T], *about: P.args, **named: P.kwargs) -> T:
        with speaking(self.viewer.language):
            return part(Story(self._campaign, public=not self._at_window), *about, **named)

    def chronicle(self, *, public: bool = True, blows: bool = False) -> Chronicle:
        with speaking(self.viewer.language):
            return chronicle_of(self._campaign if public else self._whole(), public=public, blows=blows)

    def recap(self) -> Recap | None:
        with speaking(self.viewer.language):
            return recap_of(self._whole())

    def charts(self) -> Statistics:
        with speaking(self.viewer.language):
            return statistics_of(self._whole())

    def today(self) -> datetime.date:
        return self.game.journal.today(self.state)

    def notebook(self) -> Notebook:
        """To read and to write, private notes and earlier versions included."""
        return self._whole().notes

    def keep_checkpoint(self, name: str) -> Checkpoint:
        return self._whole().add_checkpoint(name)

    def summary_at(self, checkpoint: Checkpoint) -> str:
        with speaking(self.viewer.language):
            return self.game.summary(self._whole().checkpoint_state(checkpoint))

    def return_to(self, checkpoint: Checkpoint) -> None:
        self._whole().return_to(checkpoint)

    def note_shown(self, on_show: PublicView) -> None:
        """The scene, the card or the board that is on the players' screen."""
        with speaking(self.viewer.language):
            evening.note_seen(self._whole(), on_show)

    def note_seen(self, picture: str, fronts: Collection[Front]) -> None:
        """By the players, on their screen. From then on the public chronicle may show them."""
        campaign = self._whole()
        indexer = Indexer(self.game, campaign.tables)
        if picture:
            indexer.note_picture_seen(campaign.head, picture)
        if fronts:
            indexer.note_fronts_seen(campaign.head, fronts)
