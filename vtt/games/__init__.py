"""The games, by the id that campaigns, packs and the command line use. This is the only list of them."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from vtt.games.record import Game


class Games(Mapping[str, Game]):
    """Each is `GAME` in its module, which is imported on first use: one game never waits for another."""

    def __init__(self, **modules: str) -> None:
        self.modules = modules

    def __getitem__(self, system: str) -> Game:
        game: Game = import_module(self.modules[system]).GAME
        return game

    def __contains__(self, system: object) -> bool:
        return system in self.modules

    def __iter__(self) -> Iterator[str]:
        return iter(self.modules)

    def __len__(self) -> int:
        return len(self.modules)


GAMES = Games(angoli="vtt.games.angoli.game", newreality="vtt.games.newreality.game")
# The one that the home screen and `vtt demo` propose.
FIRST_GAME = next(iter(GAMES))
