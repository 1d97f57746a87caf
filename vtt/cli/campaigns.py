"""The commands that open or read a campaign."""

import json
import os
import sys
from argparse import Namespace

from vtt.campaign.campaign import Campaign
from vtt.campaign.catalogue import create_sample
from vtt.content.library import Library
from vtt.core.errors import UserError
from vtt.i18n import _
from vtt.systems import SYSTEMS


def _require_display() -> None:
    """Qt would abort the process instead."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, variables)):
        raise UserError(_("There is no display to open a window on: DISPLAY is not set."))


def _show(library: Library, campaign: Campaign | None, arguments: Namespace) -> int:
    from vtt.qt.app import run

    return run(library, campaign, players=arguments.players)


def play(arguments: Namespace) -> int:
    library = Library()
    campaign = Campaign(arguments.file, library.pictures) if arguments.file else None
    _require_display()
    return _show(library, campaign, arguments)


def demo(arguments: Namespace) -> int:
    _require_display()
    library = Library()
    campaign = create_sample(SYSTEMS[arguments.system], library, arguments.file, arguments.seed)
    return _show(library, campaign, arguments)


def log(arguments: Namespace) -> int:
    with Campaign(arguments.file, writable=False) as campaign:
        moments = reversed(campaign.history())
        lines = [line for moment in moments for line in campaign.lines(moment, public=arguments.players)]
    for line in lines:
        print(
            json.dumps({"kind": line.kind, "text": str(line)}, ensure_ascii=False) if arguments.json else line
        )
    return 0


def verify(arguments: Namespace) -> int:
    with Campaign(arguments.file, writable=False) as campaign:
        campaign.verify()
    print(_("{file} is whole.").format(file=arguments.file))
    return 0
