"""Between the widgets and the campaign: commands in, signals out."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, QTimer, Signal

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Checkpoint
from vtt.engine.errors import Refusal, UserError
from vtt.platform.i18n import _

# What was shown would otherwise be in no file until the next action.
_WATCH_MS = 5000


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
    # With the number of a step that has just been added.
    stepped = Signal(int)
    # Play goes on in a new file. With the words that say why.
    moved = Signal(str)

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        campaign.moved = self._tell_of_move
        self.watch = QTimer(self, interval=_WATCH_MS)
        self.watch.timeout.connect(self.check_file)
        self.watch.start()

    def check_file(self) -> None:
        try:
            self.campaign.safeguard()
        except UserError as error:
            self.watch.stop()
            self.write_failed.emit(str(error))

    def _tell_of_move(self, former: Path) -> None:
        message = _(
            "Another program, perhaps a sync tool, has changed or removed {former}. "
            "Nothing of yours is lost: the campaign goes on in {file}."
        )
        self.watch.start()
        self.moved.emit(message.format(former=former.name, file=self.campaign.path))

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
        head = self.campaign.head
        try:
            events = self.campaign.submit(command, force=force)
        except Refusal as refusal:
            self.refused.emit(self._objection(refusal, command))
        except UserError as error:
            self.write_failed.emit(str(error))
        else:
            if self.campaign.head != head:
                self.stepped.emit(self.campaign.head)
            self.announce(events)
            return True
        return False

    def undo(self) -> bool:
        return self._travel(self.campaign.undo)

    def redo(self) -> bool:
        return self._travel(self.campaign.redo)

    def return_to(self, checkpoint: Checkpoint) -> None:
        """Raises `UserError`, and then nothing has changed."""
        self.campaign.return_to(checkpoint)
        self.stepped.emit(self.campaign.head)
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
        self.changed.emit(events)
        self.public_changed.emit(self.campaign.system.public_view(self.state, events))
