"""Between the widgets and the campaign: actions in, views out."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from vtt.campaign.access import Access, Refused, at_the_window
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Change, Checkpoint, Clock
from vtt.display import kind_name
from vtt.engine.actions import Outcome
from vtt.engine.commands import Command
from vtt.engine.errors import UserError
from vtt.features.table.sections import View
from vtt.features.table.viewpoint import Objection, Seating, Viewer
from vtt.packs.library import Library
from vtt.platform.i18n import _, localise, speaking
from vtt.platform.short_names import abridgements, with_short
from vtt.qt.models.rows import short_kinds

if TYPE_CHECKING:
    from vtt.campaign.seats.room import Room
    from vtt.campaign.seats.seat import SeatAccess

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_KIND = 20
# What was shown would otherwise be in no file until the next action.
_WATCH_MS = 5000


class Controller(QObject):
    # One for each section of the view, with that section, when it is no longer the same.
    table_changed = Signal(object)
    order_changed = Signal(object)
    controls_changed = Signal(object)
    card_changed = Signal(object)
    header_changed = Signal(object)
    # After every step, undo and redo, for the pages that ask for views of their own.
    changed = Signal()
    # With a PublicView. The players' window is connected to this and to nothing else.
    public_changed = Signal(object)
    selection_changed = Signal(str)
    # With a `Change` to what is written in the journal, once it is on disk.
    note_changed = Signal(object)
    # With a `Message` between the master and a player, once it is on disk.
    mail_changed = Signal(object)
    refused = Signal(object)
    write_failed = Signal(str)
    # With the number of a step that has just been added.
    stepped = Signal(int)
    # Play goes on in a new file. With the words that say why.
    moved = Signal(str)

    def __init__(self, campaign: Campaign, library: Library, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._campaign = campaign
        self._access = Access(campaign, library, at_the_window(campaign))
        self._tv = Access(campaign, library, Viewer("tv", self._access.viewer.language))
        self.game, self.picture = campaign.game, campaign.picture
        self.heavy_pictures, self.take_in = campaign.heavy_pictures, campaign.take_in
        self.notes, self.read = self._access.notebook(), self._access.read
        self.notes.changed = self._tell_of_note
        self.solo = self._access.solo
        self.view = self._access.view()
        # Those of a step, while it is being announced.
        self.events: Sequence[object] = ()
        self._room: Room | None = None
        campaign.moved = self._tell_of_move
        self.watch = QTimer(self, interval=_WATCH_MS)
        self.watch.timeout.connect(self._glance_at_file)
        self.watch.start()

    @property
    def name(self) -> str:
        return self._campaign.name

    @property
    def path(self) -> Path:
        return self._campaign.path

    @property
    def head(self) -> int:
        """The number of the present step."""
        return self._campaign.head

    @property
    def step_to_redo(self) -> int | None:
        return self._campaign.step_to_redo()

    def _glance_at_file(self) -> None:
        self.check_file(wait=False)

    def check_file(self, *, wait: bool = True) -> None:
        try:
            self._campaign.safeguard(wait=wait)
        except UserError as error:
            self.watch.stop()
            self.write_failed.emit(str(error))

    def _tell_of_move(self, former: Path) -> None:
        message = _(
            "Another program, perhaps a sync tool, has changed or removed {former}. "
            "Nothing of yours is lost: the campaign goes on in {file}."
        )
        self.watch.start()
        self.moved.emit(message.format(former=former.name, file=self._campaign.path))

    def _tell_of_note(self, change: Change) -> None:
        self.note_changed.emit(change)
        # A clock may be on the TV.
        if isinstance(change.after or change.before, Clock):
            self.public_changed.emit(self._tv.public_view())

    def ask(self, view: Callable[Concatenate[Any, P], T], *about: P.args, **named: P.kwargs) -> T:
        """What `view` makes of the campaign, for whoever sits at this window."""
        return self._access.ask(view, *about, **named)

    def resolve(self, outcome: Outcome) -> Outcome:
        return self._access.resolve(outcome)

    def objection(self, command: Command) -> Objection | None:
        return self._access.objection(command)

    @property
    def selected(self) -> str:
        return self._access.selected

    def select(self, key: str) -> None:
        self._show(self._access.select(key, self.view))
        self.selection_changed.emit(key)

    def submit(self, command: Command, *, force: bool = False) -> bool:
        head = self._campaign.head
        try:
            events = self._access.send(command, force=force)
        except Refused as refused:
            self.refused.emit(refused.objection)
        except UserError as error:
            self.write_failed.emit(str(error))
        else:
            self._announce_step(head, events)
            return True
        return False

    def _announce_step(self, head_before: int, events: Sequence[object]) -> None:
        if self._campaign.head != head_before:
            self.stepped.emit(self._campaign.head)
        self.announce(events)

    def room(self) -> "Room":
        from vtt.campaign.seats.room import Room

        if self._room is None:
            self._room = Room(self._campaign, self._access.library)
            self._room.mail.changed = self._tell_of_mail
        return self._room

    def _tell_of_mail(self, message: object) -> None:
        # A player's arrives while their own language is spoken.
        with speaking(self._access.viewer.language):
            self.mail_changed.emit(message)

    def seat_players(self, heroes: Iterable[str], read_only: bool = False) -> None:
        seating = Seating(frozenset(heroes), read_only)
        if seating != self._campaign.seating:
            self._campaign.seating = seating
            self._show(self._access.view())

    def tap(self, seat: "SeatAccess", tap_id: str) -> None:
        """Raises `Refused`, for the phone; or `UserError`, whose words are for the master alone."""
        from vtt.campaign.seats.seat import HeldBack

        head = self._campaign.head
        try:
            events = seat.tap(tap_id)
        except HeldBack as held:
            hero = self._campaign.state.find(seat.viewer.hero)
            self.refused.emit(held.for_master(localise(hero.card.name)))
            raise
        except UserError as error:
            self.write_failed.emit(str(error))
            raise
        self._announce_step(head, events)

    def undo(self) -> bool:
        return self._travel(self._access.undo)

    def redo(self) -> bool:
        return self._travel(self._access.redo)

    def retrace(self, *, redo: bool) -> None:
        self._travel(self._access.redo if redo else self._access.undo)

    def step_name(self, *, redo: bool) -> str | None:
        """Its buttons are narrow, and a hero's whole name could leave no room for what was done."""
        name = self._access.redo_name() if redo else self._access.undo_name()
        return name and self.briefly(name)

    def briefly(self, text: str) -> str:
        """With the short names of the turn order, for heroes and for creatures whose own are long."""
        table = self.view.table
        kinds = tuple(dict.fromkeys(kind_name(piece.figure.front.name) for piece in table.pieces))
        foes = {kind: short for kind, short in short_kinds(kinds).items() if len(kind) > _LONGEST_KIND}
        heroes = abridgements([(seat.front.name, seat.short_name) for seat in table.seats])
        return with_short(text, foes | heroes)

    def return_to(self, checkpoint: Checkpoint) -> None:
        """Raises `UserError`, and then nothing has changed."""
        self._access.return_to(checkpoint)
        self.stepped.emit(self._campaign.head)
        self.announce()

    def _travel(self, move: Callable[[], bool]) -> bool:
        try:
            moved = move()
        except UserError as error:
            self.write_failed.emit(str(error))
            return False
        if moved:
            self.announce()
        return moved

    def announce(self, events: Sequence[object] = ()) -> None:
        selected = self.selected
        self._show(self._access.view(events))
        if self.selected != selected:
            self.selection_changed.emit(self.selected)
        self.events = events
        self.changed.emit()
        self.events = ()
        self.public_changed.emit(self._tv.public_view(events))

    def _show(self, view: View) -> None:
        before, self.view = self.view, view
        for name in view.__struct_fields__:
            new, old = getattr(view, name), getattr(before, name)
            # Two like blows in a row give equal tables, and each has to be seen.
            if new is not old and (new != old or getattr(new, "cues", ())):
                getattr(self, f"{name}_changed").emit(new)
