"""The user's campaigns: listing them, naming new files, the sample fight and the one-shot."""

import itertools
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from vtt.campaign.campaign import Campaign
from vtt.campaign.files.backups import caption_of
from vtt.engine.errors import UserError
from vtt.features.adventure.format import Story
from vtt.features.adventure.running import BeginScenario, SaveScenario
from vtt.features.stage.commands import StartEncounter
from vtt.games.record import Game
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import _, language, localise
from vtt.platform.settings import load_settings
from vtt.storage.backups.taking import Backup
from vtt.storage.guarded import seal_at

SUFFIX = ".gettone"
_MOST_KEPT = 500


class Listing(Struct, frozen=True):
    path: Path
    name: str
    # Where the story stands, or why the file cannot be opened.
    summary: str
    changed: float
    readable: bool = True


def file_stem(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")[:50] or "campaign"


def free_path(name: str) -> Path:
    # The dash and the length keep clear of names that Windows reserves or refuses.
    paths = (
        resources.campaigns_dir() / f"{file_stem(name)}-{number}{SUFFIX}" for number in itertools.count(1)
    )
    return next(path for path in paths if not os.path.lexists(path))


def create_sample(
    system: Game, library: Library, path: Path | None = None, seed: int | None = None
) -> Campaign:
    name = _("Sample fight")
    setup = system.sample(library.cards(system.id))
    return Campaign.create(path or free_path(name), name, system, library, setup=setup, seed=seed)


def create_one_shot(system: Game, library: Library, seed: int | None = None) -> Campaign:
    """The sample's party, at the first scene of the game's first scenario for a master."""
    cards = library.cards(system.id)
    story = next((card for card in cards if isinstance(card, Story) and card.needs_master), None)
    if story is None:
        raise UserError(_("The starter pack is missing, so there is no one-shot."))
    party = (command for command in system.sample(cards) if not isinstance(command, StartEncounter))
    name, setup = localise(story.name), [*party, SaveScenario(story), BeginScenario(story.id)]
    return Campaign.create(free_path(name), name, system, library, setup=setup, seed=seed)


def list_campaigns() -> list[Listing]:
    """Those in the data folder and those opened from elsewhere, the last one opened first."""
    recent = [Path(path) for path in load_settings().recent]
    stored = (path.resolve() for path in resources.campaigns_dir().glob(f"*{SUFFIX}"))
    # Unlike `Path.is_file`, this does not raise for a folder that has become unreadable.
    present = filter(os.path.isfile, dict.fromkeys((*recent, *stored)))
    listings = [listing_of(path) for path in present]
    return sorted(
        listings,
        key=lambda one: (recent.index(one.path) if one.path in recent else len(recent), -one.changed),
    )


def listing_of(path: Path) -> Listing:
    changed, size = 0.0, 0
    with suppress(OSError):
        status = path.stat()
        changed, size = status.st_mtime, status.st_size
    try:
        return _read(path, changed, (size, repr(seal_at(path)), language()))
    except UserError as error:
        return Listing(path, path.stem, str(error), changed, readable=False)


@lru_cache(maxsize=_MOST_KEPT)
def _read(path: Path, changed: float, _version: object) -> Listing:
    """Once for each version of the file, since the home screen lists them all after every chore."""
    with Campaign(path, writable=False) as campaign:
        summary = f"{campaign.game.name} · {campaign.game.summary(campaign.state)}"
        return Listing(path, campaign.name, summary, changed)


def backup_listing(backup: Backup) -> Listing | None:
    if caption := caption_of(backup.path):
        return Listing(
            backup.path, caption.name, f"{caption.game} · {localise(caption.summary)}", backup.taken
        )
    return None
