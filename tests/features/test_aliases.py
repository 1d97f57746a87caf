"""Aliases in both games: no number betrays a creature that is behind the screen."""

from typing import Any

import msgspec
import pytest
from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.features.stage.commands import AddCreatures, AddHero, EndFight, Remove, Reveal
from vtt.features.stage.staging import LONGEST_ALIAS, SetAlias, ShowAs
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.games.newreality.model import commands as newreality


class Game:
    """Three Ghouls behind the screen: c1, c2 and c3."""

    def __init__(self, name: str) -> None:
        self._system = GAMES[name]
        self._state = self._system.new(1, [])[0]
        self.commands = angoli if name == "angoli" else newreality
        ghoul = self._system.card_types["creature"](name="Ghoul")
        self.reinforcement = AddCreatures(ghoul, reveal=True)
        self.names_after(AddCreatures(ghoul, 3))

    def restart(self) -> None:
        self._state = msgspec.json.decode(msgspec.json.encode(self._state), type=self._system.state_type)

    def names_after(self, *commands: Any, force: bool = False) -> list[str]:
        for command in commands:
            self._state = self._system.apply(self._state, command, force=force)[0]
        assert self._system.faults(self._state) == []
        return [figure.front.name for figure in self._system.public_view(self._state).figures]


@pytest.fixture(params=GAMES)
def game(request: pytest.FixtureRequest) -> Game:
    return Game(request.param)


def test_an_alias_is_numbered_by_what_players_have_seen(game: Game) -> None:
    assert game.names_after(SetAlias(("c1", "c2", "c3"), "Shape"), ShowAs("c3", "front")) == ["Shape"]
    assert game.names_after(ShowAs("c1", "front")) == ["Shape 1", "Shape 2"]
    assert game.names_after(SetAlias(("c1", "c2", "c3"), "")) == ["Ghoul 1", "Ghoul 2"]


def test_a_reinforcement_goes_by_the_alias_of_its_kind(game: Game) -> None:
    game.names_after(SetAlias(("c1",), "Shape"), ShowAs("c1", "front"))
    assert game.names_after(game.reinforcement) == ["Shape 1", "Shape 2"]
    # Players now know the real name.
    assert sorted(game.names_after(ShowAs("c2", "front"), game.reinforcement))[:2] == ["Ghoul 1", "Ghoul 2"]


def test_renaming_a_creature_that_is_hidden_again_changes_no_name_on_show(game: Game) -> None:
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


def fought(system: str) -> Game:
    """One Ghoul is left, c1, in a fight and known as a Shape."""
    game = Game(system)
    c = game.commands
    game.names_after(Remove("c2"), Remove("c3"), AddHero(GAMES[system].card_types["hero"](name="Ada")))
    assert game.names_after(SetAlias(("c1",), "Shape"), ShowAs("c1", "front"), c.StartFight()) == ["Shape"]
    return game


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("how", ["flight", "removal", "end"])
def test_an_alias_outlasts_the_last_who_bore_it_and_a_restart(system: str, how: str) -> None:
    game = fought(system)
    c = game.commands
    leaving = {
        "flight": [c.Flee("c1"), *([c.DecideFlight(True)] if c is newreality else []), EndFight("victory")],
        "removal": [Remove("c1")],
        "end": [EndFight("retreat")],
    }
    assert "Shape" not in game.names_after(*leaving[how], force=True)
    game.restart()
    assert game.names_after(game.reinforcement) == ["Shape"]


def test_an_alias_follows_a_card_that_is_renamed(game: Game) -> None:
    _c, card = game.commands, replace(game.reinforcement.card, id="mine/wight", name="Wight")
    game.names_after(AddCreatures(card), SetAlias(("c4",), "Shape"), Remove("c4"))
    assert game.names_after(AddCreatures(replace(card, name="Barrow Wight"), reveal=True)) == ["Shape"]


def test_two_aliases_of_one_kind_do_not_give_its_name_away(game: Game) -> None:
    game.names_after(SetAlias(("c1",), "Shape"), SetAlias(("c2",), "Shadow"), Reveal(("c1", "c2")))
    assert game.names_after(game.reinforcement) == ["Shape", "Shadow 1", "Shadow 2"]


@pytest.mark.parametrize("system", GAMES)
def test_an_emptied_alias_is_gone_for_good(system: str) -> None:
    game = fought(system)
    game.names_after(Remove("c1"), game.reinforcement, SetAlias(("c4",), ""), Remove("c4"))
    assert game.names_after(game.reinforcement) == ["Ghoul"]
