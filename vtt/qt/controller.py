"""Between the widgets and the campaign: commands in, signals out."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from vtt.campaign.campaign import Campaign
from vtt.campaign.notes import Checkpoint
from vtt.core.errors import Refusal, UserError


class Objection(Struct, frozen=True):
    reason: str
    command: object
    waivable: bool


class Controller(QObject):
    # With the events of the step just made; with none after undo, redo and opening.
    changed = Signal(object)
    # With a PublicView. The players' window is connected to this and to nothing else.
    public_changed = Signal(object)
    refused = Signal(object)
    write_failed = Signal(str)

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign

    @property
    def state(self) -> Any:
        return self.campaign.state

    def objection(self, command: object) -> Objection | None:
        """What the rules would say to a command, without doing it."""
        try:
            self.campaign.system.apply(self.state, command)
        except Refusal as refusal:
            return self._objection(refusal, command)
        return None

    def _objection(self, refusal: Refusal, command: object) -> Objection:
        return Objection(self.campaign.system.explain(refusal), command, refusal.waivable)

    def submit(self, command: object, *, force: bool = False) -> bool:
        try:
            events = self.campaign.submit(command, force=force)
        except Refusal as refusal:
            self.refused.emit(self._objection(refusal, command))
        except UserError as error:
            self.write_failed.emit(str(error))
        else:
            self.announce(events)
            return True
        return False

    def undo(self) -> None:
        self._travel(self.campaign.undo)

    def redo(self) -> None:
        self._travel(self.campaign.redo)

    def return_to(self, checkpoint: Checkpoint) -> None:
        """Raises `UserError`, and then nothing has changed."""
        self.campaign.return_to(checkpoint)
        self.announce()

    def _travel(self, move: Callable[[], bool]) -> None:
        try:
            moved = move()
        except UserError as error:
            self.write_failed.emit(str(error))
        else:
            if moved:
                self.announce()

    def announce(self, events: Sequence[object] = ()) -> None:
        self.changed.emit(events)
        self.public_changed.emit(self.campaign.system.public_view(self.state, events))
