"""Campaign files with the examples' cast in them."""

from pathlib import Path

from tests.support.angoli import ADA, ANGOLI, BRUNO, TAME_GHOUL
from vtt.campaign.campaign import Campaign
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.angoli.model import commands as c
from vtt.packs.library import Library

FIGHT = (AddHero(ADA), AddHero(BRUNO), AddCreatures(TAME_GHOUL, 3, reveal=True), c.StartFight())


def new_campaign(path: Path, setup: tuple[c.Command, ...] = FIGHT, seed: int = 1) -> Campaign:
    """With no packs, so that the file is small."""
    return Campaign.create(path, "Test", ANGOLI, Library([]), setup=setup, seed=seed)


def played_file(path: Path, presses: int = 5) -> Path:
    with new_campaign(path) as campaign:
        for _press in range(presses):
            campaign.submit(c.Advance())
    return path


def contents(folder: Path) -> dict[str, bytes]:
    """An empty file is not read, which Windows refuses if it is a lock."""
    files = filter(Path.is_file, folder.iterdir())
    return {file.name: file.read_bytes() if file.stat().st_size else b"" for file in files}
