"""What Undo takes back in the Journal: the changes made there, to the writing or to the game, in turn."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from vtt.campaign.journal.episodes import opening_words
from vtt.campaign.journal.notes import Change, Named, Note
from vtt.platform.i18n import _
from vtt.qt.controller import Controller

# A number is a step of the game, such as an answer of the oracle.
Step = Change | int


def title_of(note: Note, letters: int) -> str:
    return opening_words(note.name if isinstance(note, Named) else note.plain, letters)


class JournalHistory(QObject):
    changed = Signal()

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._travelling = False
        controller.note_changed.connect(self.record)

    def record(self, step: Step) -> None:
        if self._travelling:
            return
        last = self._done[-1] if self._done else None
        if (
            isinstance(step, Change)
            and isinstance(last, Change)
            and step.sitting
            and step.sitting is last.sitting
        ):
            step = replace(step, before=last.before)
            self._done.pop()
        if not isinstance(step, Change) or step.before != step.after:
            self._done.append(step)
        self._undone.clear()
        self.changed.emit()

    def _next(self, steps: list[Step], game_step: int | None) -> int | None:
        """A step of the game is passed over once play has gone on elsewhere."""
        places = reversed(range(len(steps)))
        return next((n for n in places if isinstance(steps[n], Change) or steps[n] == game_step), None)

    def undo_name(self) -> str | None:
        if (place := self._next(self._done, self._controller.head)) is None:
            return None
        return _name(step) if isinstance(step := self._done[place], Change) else self._controller.undo_name()

    def redo_name(self) -> str | None:
        if (place := self._next(self._undone, self._controller.step_to_redo)) is None:
            return None
        return (
            _name(step) if isinstance(step := self._undone[place], Change) else self._controller.redo_name()
        )

    def undo(self) -> None:
        """Raises `UserError`, as does `redo`, and then nothing has changed."""
        if (place := self._next(self._done, self._controller.head)) is not None:
            if isinstance(step := self._done[place], Change):
                self._turn(step.after, step.before)
            elif not self._controller.undo():
                return
            self._undone.append(self._done.pop(place))

    def redo(self) -> None:
        if (place := self._next(self._undone, self._controller.step_to_redo)) is not None:
            if isinstance(step := self._undone[place], Change):
                self._turn(step.before, step.after)
            elif not self._controller.redo():
                return
            self._done.append(self._undone.pop(place))

    def _turn(self, note: Note | None, into: Note | None) -> None:
        self._travelling = True
        try:
            if into:
                self._controller.notes.save(into)
            elif note:
                self._controller.notes.delete(note)
        finally:
            self._travelling = False


def _name(change: Change) -> str:
    note = change.after or change.before
    assert note
    if change.before is None:
        words = _("Add “{note}”")
    else:
        words = _("Change “{note}”") if change.after else _("Delete “{note}”")
    return words.format(note=title_of(note, 40))
