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

    def _next(self, redo: bool) -> int | None:
        """A step of the game is passed over once play has gone on elsewhere."""
        steps = self._undone if redo else self._done
        game_step = self._controller.step_to_redo if redo else self._controller.head
        places = reversed(range(len(steps)))
        return next((n for n in places if isinstance(steps[n], Change) or steps[n] == game_step), None)

    def name(self, *, redo: bool) -> str | None:
        if (place := self._next(redo)) is None:
            return None
        if isinstance(step := (self._undone if redo else self._done)[place], Change):
            return _name(step)
        return self._controller.step_name(redo=redo)

    def retrace(self, *, redo: bool) -> None:
        """Raises `UserError`, and then nothing has changed."""
        source, target = (self._undone, self._done) if redo else (self._done, self._undone)
        if (place := self._next(redo)) is not None:
            if isinstance(step := source[place], Change):
                self._turn(*((step.before, step.after) if redo else (step.after, step.before)))
            elif not (self._controller.redo() if redo else self._controller.undo()):
                return
            target.append(source.pop(place))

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
