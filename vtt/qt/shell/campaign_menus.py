"""The menus that the master's window has while a campaign is open."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.features.stage.staging import BackToTable
from vtt.platform.i18n import _
from vtt.qt.context.actions import Action, Entries
from vtt.qt.shell.campaign_screen import CampaignScreen
from vtt.qt.shell.tv.control import TvControl
from vtt.qt.shell.tv.options import TvOptions
from vtt.qt.widgets.notice import OVERRIDE_KEYS, notice_in, override_in, tell

REDO_KEYS = ("Ctrl+Shift+Z", "Ctrl+Y")


def campaign_menus(window: QWidget, screen: CampaignScreen, tv: TvControl) -> list[tuple[str, Entries]]:
    controller = screen.context.controller
    edit = (
        Action(_("Undo"), screen.history.take_back, ("Ctrl+Z",), anywhere=True),
        Action(_("Redo"), screen.history.do_again, REDO_KEYS, anywhere=True),
        Action(_("Do it anyway"), partial(_insist_or_finish, window, screen), OVERRIDE_KEYS, anywhere=True),
    )
    pages = (
        Action(tab.title, partial(screen.show_page, tab.key), (f"Ctrl+{number}",), anywhere=True)
        for number, tab in enumerate(screen.game.tabs, start=1)
    )
    table, zoom = screen.table, screen.table.canvas.zoom
    view = (
        *pages,
        None,
        Action(_("Enlarge the selected card"), lambda: table.sides.enlarge(), ("Z",)),
        Action(_("Zoom in"), lambda: zoom(1), ("Ctrl++", "Ctrl+=")),
        Action(_("Zoom out"), lambda: zoom(-1), ("Ctrl+-",)),
        Action(_("Fit the table"), lambda: zoom(0), ("Ctrl+0",)),
    )
    players = (
        Action(_("Open or close the players’ screen"), tv.toggle, ("F5",), anywhere=True),
        Action(_("Blackout"), screen.toggle_blackout, ("B",), anywhere=True),
        Action(_("Blackout, even while typing"), screen.toggle_blackout, ("Ctrl+B",), anywhere=True),
        None,
        Action(_("Scenes, handouts and public numbers…"), table.open_tv_menu, ("F7",), anywhere=True),
        Action(_("Back to the table"), lambda: controller.submit(BackToTable()), ("Shift+B",)),
        Action(_("Mute or unmute"), lambda: _toggle_mute(window, tv), ("Ctrl+M",), anywhere=True),
        Action(_("Screen, sound and motion…"), lambda: TvOptions(window, tv)),
    )
    return [(_("Edit"), edit), *screen.game.menus, (_("View"), view), (_("Players"), players)]


def _insist_or_finish(window: QWidget, screen: CampaignScreen) -> None:
    """One shortcut, since two with the same key would both go dead. It also finishes a journal entry."""
    if (notice := notice_in(window)) and notice.override:
        override_in(window)
    elif finish := getattr(screen.page, "finish_writing", None):
        finish()


def _toggle_mute(window: QWidget, tv: TvControl) -> None:
    tv.change(muted=not tv.settings.muted)
    tell(window, _("Sounds are off.") if tv.settings.muted else _("Sounds are on."))
