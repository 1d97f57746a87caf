"""Campaigns with some story in them, in either game."""

from importlib import import_module
from pathlib import Path

from vtt.campaign.campaign import Campaign
from vtt.features.stage.commands import EndFight
from vtt.games import GAMES
from vtt.packs.library import Library


def commands(campaign: Campaign):
    return import_module(f"vtt.games.{campaign.game.id}.model.commands")


def sample(path: Path, system: str, library: Library, *first: object) -> Campaign:
    """In the first round of the sample fight."""
    setup = (*first, *GAMES[system].sample(library.cards(system)))
    return Campaign.create(path, "The Lower Door", GAMES[system], library, setup=setup, seed=1)


def fight_on(campaign: Campaign, steps: int = 12, result: str = "retreat") -> None:
    """A few blows, and then the end of the fight, unless `result` is empty."""
    for _step in range(steps):
        campaign.submit(commands(campaign).Advance())
    if result:
        campaign.submit(EndFight(result), force=True)


def let_time_pass(campaign: Campaign) -> None:
    c = commands(campaign)
    campaign.submit(c.PassWeeks(2) if campaign.game.id == "angoli" else c.PassTime(14))
