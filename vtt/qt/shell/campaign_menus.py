"""The menus that the master's window has while a campaign is open."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.campaign.views import scenario
from vtt.engine.actions import Action, Use
from vtt.features.stage.staging import BackToTable
from vtt.features.table import keys
from vtt.platform.i18n import _
from vtt.qt.context.actions import Entries, MenuEntry
from vtt.qt.shell.campaign_screen import CampaignScreen
from vtt.qt.shell.tv.control import TvControl
from vtt.qt.shell.tv.options import TvOptions
from vtt.qt.shell.undo_bar import Undoable
from vtt.qt.widgets.notice import OVERRIDE_KEYS, notice_in, override_in, tell


def undo_entries(history: Undoable) -> tuple[MenuEntry, MenuEntry]:
    return (
        MenuEntry(_("Undo"), partial(history.retrace, redo=False), ("Ctrl+Z",), anywhere=True),
        MenuEntry(_("Redo"), partial(history.retrace, redo=True), ("Ctrl+Shift+Z", "Ctrl+Y"), anywhere=True),
    )


def campaign_menus(window: QWidget, screen: CampaignScreen, tv: TvControl) -> list[tuple[str, Entries]]:
    context, controller = screen.context, screen.context.controller

    def bound(action: Action) -> MenuEntry:
        key = (action.key, "Enter") if action.key == "Return" else (action.key,) if action.key else ()
        return MenuEntry(action.label, lambda: context.do(action.does, screen.page), key, action.anywhere)

    scene = {} if controller.solo else {_("Scene"): context.ask(scenario.keys)}
    own = [
        (title, [bound(one) if one else None for one in menu])
        for title, menu in {**scene, **context.ask(keys.menus)}.items()
    ]
    edit = (
        *undo_entries(screen.history),
        MenuEntry(
            _("Do it anyway"), partial(_insist_or_finish, window, screen), OVERRIDE_KEYS, anywhere=True
        ),
    )
    pages = (
        MenuEntry(
            _(tab.title),
            partial(screen.show_page, tab.key),
            (f"Ctrl+{number}",),
            anywhere=True,
            listed=partial(screen.tabs.isTabVisible, number - 1),
        )
        for number, tab in enumerate(screen.offered, start=1)
    )
    table, zoom = screen.table, screen.table.zoom
    view = (
        *pages,
        None,
        MenuEntry(_("Enlarge the selected card"), partial(context.do, Use.ENLARGE, screen), ("Z",)),
        MenuEntry(_("Zoom in"), lambda: zoom(1), ("Ctrl++", "Ctrl+=")),
        MenuEntry(_("Zoom out"), lambda: zoom(-1), ("Ctrl+-",)),
        MenuEntry(_("Fit the table"), lambda: zoom(0), ("Ctrl+0",)),
    )
    players = (
        MenuEntry(_("Open or close the players’ screen"), tv.toggle, ("F5",), anywhere=True),
        MenuEntry(_("Curtain"), screen.toggle_blackout, ("B",), anywhere=True),
        MenuEntry(_("Curtain, even while typing"), screen.toggle_blackout, ("Ctrl+B",), anywhere=True),
        None,
        MenuEntry(_("Scenes, handouts and public numbers…"), table.open_tv_menu, ("F7",), anywhere=True),
        MenuEntry(_("Back to the table"), lambda: controller.submit(BackToTable()), ("Shift+B",)),
        MenuEntry(_("Mute or unmute"), lambda: _toggle_mute(window, tv), ("Ctrl+M",), anywhere=True),
        screen_options(window, tv),
    )
    return [(_("Edit"), edit), *own, (_("View"), view), (_("Players"), players)]


def screen_options(window: QWidget, tv: TvControl) -> MenuEntry:
    return MenuEntry(_("Screen, sound and motion…"), lambda: TvOptions(window, tv), ("F6",), anywhere=True)


def _insist_or_finish(window: QWidget, screen: CampaignScreen) -> None:
    """One shortcut, since two with the same key would both go dead. It also finishes a journal entry."""
    if (notice := notice_in(window)) and notice.override:
        override_in(window)
    elif finish := getattr(screen.page, "finish_writing", None):
        finish()


def _toggle_mute(window: QWidget, tv: TvControl) -> None:
    tv.change(muted=not tv.settings.muted)
    tell(window, _("Sounds are off.") if tv.settings.muted else _("Sounds are on."))
