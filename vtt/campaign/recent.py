"""Which campaigns were opened lately, and how a copy's name says when it was made."""

import re
import time
from pathlib import Path

from vtt.platform.i18n import _
from vtt.platform.settings import load_settings, update_settings

MOST_RECENT = 20


def dated(moment: float) -> str:
    return time.strftime("%d/%m/%Y %H:%M", time.localtime(moment))


def remember(path: Path) -> None:
    recent = dict.fromkeys((str(path.resolve()), *load_settings().recent))
    update_settings(recent=tuple(recent)[:MOST_RECENT])


def kept_name(name: str) -> str:
    """For a campaign that goes on in a new file, to tell it from the other."""
    kept = _("{campaign} (kept on {date})")
    earlier = re.escape(kept.format(campaign="", date="DATE")).replace("DATE", r"[\d/: ]+") + "$"
    return kept.format(campaign=re.sub(earlier, "", name), date=dated(time.time()))
