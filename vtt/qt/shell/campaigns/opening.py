"""Opening or making a campaign while the window goes on painting."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.campaign.campaign import Campaign
from vtt.campaign.files import copying
from vtt.engine.errors import UserError
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.games import widgets_of
from vtt.qt.widgets.jobs import Job, Report
from vtt.qt.widgets.waiting import Waiting

Found = Campaign | UserError
# One that was cancelled may still be updating the format of the very file that is asked for next.
one_at_a_time = threading.Lock()


def _read(path: Path, library: Library, report: Report) -> Found:
    try:
        with one_at_a_time:
            return _with_widgets(copying.open_campaign(path, library, report))
    except UserError as error:
        return error


def _with_widgets(campaign: Campaign) -> Campaign:
    """Their code is loaded on this thread too."""
    widgets_of(campaign.game.id)
    return campaign


def _close(opened: Future[Found]) -> None:
    if isinstance(campaign := opened.result(), Campaign):
        campaign.close()


def open_aside(window: QWidget, path: Path, library: Library, show: Callable[[Found], object]) -> None:
    """It can be cancelled. A campaign that opens all the same is closed again."""
    opened, waiting = Future[Found](), Waiting(window, _("Opening the campaign"), Job(None))
    waiting.rejected.connect(lambda: opened.add_done_callback(_close))
    waiting.job.watch(
        lambda report: opened.set_result(_read(path, library, report)),
        lambda _nothing: show(opened.result()),
        waiting.show_share,
    )
    waiting.hold_input(0)


def create_aside(
    parent: QWidget,
    create: Callable[[], Campaign],
    play: Callable[[Campaign], object],
    failed: Callable[[str], object],
) -> None:
    waiting = Waiting(parent, _("Opening the campaign"), Job(None, failed), can_stop=False)
    waiting.job.run(lambda: _with_widgets(create()), play)
    waiting.hold_input(0)
