"""The games, by the id that campaigns, packs and the command line use."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from vtt.games.record import RuleSystem

T = TypeVar("T")
AnySystem = RuleSystem[Any, Any, Any]


class ByGame(Mapping[str, T]):
    """Something of each game, imported on first use: a table of one game does not wait for the other."""

    def __init__(self, **loaders: Callable[[], T]) -> None:
        self._loaders = {game: cache(load) for game, load in loaders.items()}

    def __getitem__(self, game: str) -> T:
        return self._loaders[game]()

    def __contains__(self, game: object) -> bool:
        return game in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)


def _angoli() -> AnySystem:
    from vtt.games.angoli.game import AngoliOscuri

    return AngoliOscuri()


def _new_reality() -> AnySystem:
    from vtt.games.newreality.game import NewReality

    return NewReality()


GAMES = ByGame(angoli=_angoli, newreality=_new_reality)
