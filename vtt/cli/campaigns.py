"""The commands that open or read a campaign."""

import json
import os
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import SpooledTemporaryFile

from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import create_sample
from vtt.campaign.files.copying import last_good_backup, open_campaign
from vtt.campaign.recent import dated
from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt import load_qt
from vtt.storage.locks import InUse

_LOG_IN_MEMORY = 2**20


def _require_display() -> None:
    """Qt would abort the process instead."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, variables)):
        raise UserError(_("There is no display to open a window on: DISPLAY is not set."))


def _show(
    library: Library, campaign: Campaign | Path | None, arguments: Namespace, *, resumed: bool = False
) -> int:
    load_qt()
    from vtt.qt.app import run

    return run(library, campaign, players=arguments.players, resumed=resumed, phones=arguments.phones)


def play(arguments: Namespace) -> int:
    library = Library(keep_copies=True)
    try:
        campaign = open_campaign(arguments.file, library) if arguments.file else None
    except UserError as error:
        if not _started_from_desktop():
            raise _with_last_backup(error, arguments.file) from None
        campaign = arguments.file
    _require_display()
    return _show(library, campaign, arguments, resumed=True)


def _started_from_desktop() -> bool:
    """Then nobody would read what is printed. The variables are those that launchers set on Linux."""
    if sys.stderr is None or sys.stderr.isatty():
        return sys.stderr is None
    if sys.platform != "linux":
        return bool(getattr(sys, "frozen", False))
    by_gio = os.environ.get("GIO_LAUNCHED_DESKTOP_FILE_PID") == str(os.getpid())
    return by_gio or any(map(os.environ.get, ("DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN")))


def _with_last_backup(error: UserError, path: Path) -> UserError:
    if isinstance(error, InUse) or not (found := last_good_backup(path)):
        return error
    offer = _("The last good backup is of {date}. Open it to play on in a copy: {file}")
    return UserError(f"{error}\n{offer.format(date=dated(found[0].taken), file=found[0].path)}")


def demo(arguments: Namespace) -> int:
    _require_display()
    library = Library(keep_copies=True)
    campaign = create_sample(GAMES[arguments.system], library, arguments.file, arguments.seed)
    return _show(library, campaign, arguments)


def log(arguments: Namespace) -> int:
    # Nothing is printed until all has been read, so a damaged file never gives half a log.
    with SpooledTemporaryFile(_LOG_IN_MEMORY, "w+", encoding="utf-8", errors="replace", newline="") as whole:
        with Campaign(arguments.file, writable=False) as campaign:
            for moment in campaign.from_the_start():
                for line in campaign.lines(moment, public=arguments.players):
                    fields = {"kind": line.kind, "text": str(line)}
                    print(json.dumps(fields, ensure_ascii=False) if arguments.json else line, file=whole)
        whole.seek(0)
        sys.stdout.writelines(whole)
    return 0


def verify(arguments: Namespace) -> int:
    with Campaign(arguments.file, writable=False) as campaign:
        campaign.verify()
    print(_("{file} is whole.").format(file=arguments.file))
    return 0
