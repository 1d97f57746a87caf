"""Backing a campaign up, and saying what a backup holds without putting it together."""

from pathlib import Path

import msgspec
from msgspec import Struct

from vtt.campaign.campaign import Campaign
from vtt.engine.errors import UserError
from vtt.platform.i18n import LANGUAGES, Text, speaking
from vtt.platform.settings import load_settings
from vtt.storage.backups import pages, taking
from vtt.storage.backups.taking import Backup


class Caption(Struct, frozen=True):
    name: str
    game: str
    summary: Text
    # The last thing that happened.
    last: Text


def back_up(path: Path, reason: taking.Reason) -> Backup | None:
    def caption(draft: Path) -> bytes:
        return msgspec.json.encode(_caption(draft))

    return taking.take(path, reason, caption, second_folder())


def second_folder() -> Path | None:
    return Path(folder) if (folder := load_settings().second_backups) else None


def caption_of(backup: Path) -> Caption | None:
    """None if it cannot be read."""
    try:
        contents = pages.contents_of(backup)
        if contents and contents.caption:
            return msgspec.json.decode(contents.caption, type=Caption)
        return _caption(backup)
    except (OSError, UserError, msgspec.DecodeError):
        return None


def _caption(file: Path) -> Caption:
    summary, last = {}, {}
    with Campaign(file, writable=False) as campaign:
        for language in LANGUAGES:
            with speaking(language):
                summary[language] = campaign.game.summary(campaign.state)
                # Only what the players may read, since the master's window is a player's in solo play.
                told = (campaign.lines(moment, public=True) for moment in campaign.history(limit=5))
                last[language] = next((lines[-1].text for lines in told if lines), "")
        return Caption(campaign.name, campaign.game.name, summary, last)
