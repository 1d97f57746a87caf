"""Parties and encounters from the starter packs, for trial fights."""

from functools import cache
from typing import Any

from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.trials.tally import Tally
from vtt.trials.trial import Trial, arena_of, fight


@cache
def starter_cards(system: str) -> list[Any]:
    return Library([resources.SHIPPED_PACKS]).cards(system)


def card(system: str, key: str) -> Any:
    return next(one for one in starter_cards(system) if one.id.endswith(f"/{key}"))


def party(system: str, size: int = 4, *then: object) -> Any:
    game, cards = GAMES[system], starter_cards(system)
    state, heroes = game.new(0, cards)[0], [one for one in cards if one.kind == "hero"]
    for command in (*map(AddHero, (heroes * 2)[:size]), *then):
        state = game.apply(state, command)[0]
    return state


def foes(system: str, **counts: int) -> Any:
    cast = [(card(system, key.replace("_", "-")), count) for key, count in counts.items()]
    return arena_of(system).encounter(cast, name="Trial")


def played(trial: Trial, fights: int, seed: int = 1) -> Tally:
    return Tally(fight(trial, seed, number) for number in range(fights))
