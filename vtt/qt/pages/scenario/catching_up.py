"""Bringing a pack's edits to the table: words at once, pictures and sounds once they are found whole."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from vtt.campaign.views import scenario
from vtt.engine.actions import later
from vtt.engine.errors import UserError
from vtt.features.scenario.files import File
from vtt.packs.sounds import plays
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import next_turn
from vtt.qt.widgets.notice import explain


def _is_a_picture(data: bytes) -> bool:
    from vtt.packs.pictures import portraits

    try:
        with portraits.opened(data) as picture:
            portraits.shrunk_upright(picture, 64)
    except UserError:
        return False
    return True


def _whole(read: Callable[[str], bytes | None], files: list[File]) -> frozenset[str]:
    tests = {file.key: plays if file.is_sound else _is_a_picture for file in files}
    return frozenset(key for key, test in tests.items() if test(read(key) or b""))


class CatchingUp(QObject):
    def __init__(self, context: Context, page: QWidget) -> None:
        super().__init__(page)
        self._context, self._page = context, page
        # Not within the step that is being announced.
        self._soon = next_turn(self, self._begin)
        self._caught_up: object = None
        self._told = ""

    def follow(self, scenario_id: str) -> None:
        if (stamp := (scenario_id, self._context.library.revision)) != self._caught_up:
            self._caught_up = stamp
            self._soon.start()

    def _begin(self) -> None:
        context = self._context
        context.do(later(scenario.catch_up), self._page)
        if files := context.ask(scenario.doubtful_files):
            work = partial(_whole, context.library.pictures.read, files)
            context.decoding.queue(work, partial(self._finish, files))

    def _finish(self, files: list[File], whole: frozenset[str]) -> None:
        if self._context.controller.signalsBlocked():
            return
        self._context.do(later(scenario.catch_up, whole), self._page)
        names = ", ".join(dict.fromkeys(file.name for file in files if file.key not in whole))
        if names not in ("", self._told):
            problem = _("The campaign keeps its own copy of what is missing or damaged in the pack: {names}")
            explain(self._page.window(), problem.format(names=names), lasting=True)
        self._told = names
