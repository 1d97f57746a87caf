"""Aliases in both games: no number betrays a creature that is behind the screen."""

from typing import Any

import pytest

from vtt.core.errors import Refusal
from vtt.core.staging import LONGEST_ALIAS, SetAlias, ShowAs
from vtt.systems import SYSTEMS
from vtt.systems.angoli import commands as angoli
from vtt.systems.newreality import commands as newreality


class Game:
    """Three Ghouls behind the screen: c1, c2 and c3."""

    def __init__(self, name: str) -> None:
        self._system = SYSTEMS[name]
        self._state = self._system.new(1, [])[0]
        commands = angoli if name == "angoli" else newreality
        ghoul = self._system.card_types["creature"](name="Ghoul")
        self.reinforcement = commands.AddCreatures(ghoul, reveal=True)
        self.names_after(commands.AddCreatures(ghoul, 3))

    def names_after(self, *commands: Any) -> list[str]:
        for command in commands:
            self._state = self._system.apply(self._state, command)[0]
        assert self._system.faults(self._state) == []
        return [figure.front.name for figure in self._system.public_view(self._state).figures]


@pytest.fixture(params=SYSTEMS)
def game(request: pytest.FixtureRequest) -> Game:
    return Game(request.param)


def test_p1_an_alias_is_numbered_by_what_players_have_seen(game: Game) -> None:
    assert game.names_after(SetAlias(("c1", "c2", "c3"), "Shape"), ShowAs("c3", "front")) == ["Shape"]
    assert game.names_after(ShowAs("c1", "front")) == ["Shape 1", "Shape 2"]
    assert game.names_after(SetAlias(("c1", "c2", "c3"), "")) == ["Ghoul 1", "Ghoul 2"]


def test_a_reinforcement_goes_by_the_alias_of_its_kind(game: Game) -> None:
    game.names_after(SetAlias(("c1",), "Shape"), ShowAs("c1", "front"))
    assert game.names_after(game.reinforcement) == ["Shape 1", "Shape 2"]
    # Players now know the real name.
    assert sorted(game.names_after(ShowAs("c2", "front"), game.reinforcement))[:2] == ["Ghoul 1", "Ghoul 2"]


def test_p1_renaming_a_creature_that_is_hidden_again_changes_no_name_on_show(game: Game) -> None:
    seen = (SetAlias(("c1",), "Shape"), ShowAs("c1", "front"), ShowAs("c2", "front"), ShowAs("c2", "absent"))
    assert game.names_after(*seen) == ["Shape"]
    assert game.names_after(SetAlias(("c2",), "Shape")) == ["Shape"]
    assert game.names_after(ShowAs("c2", "front")) == ["Shape 1", "Shape 2"]


@pytest.mark.parametrize(
    "command",
    [SetAlias(("c1",), "x" * (LONGEST_ALIAS + 1)), SetAlias(("c1",), "  "), SetAlias(("c9",), "Shape")],
    ids=["too long", "no change", "nobody"],
)
def test_a_bad_alias_is_refused(game: Game, command: SetAlias) -> None:
    with pytest.raises(Refusal):
        game.names_after(command)
