"""What every game's secrecy rests on."""

import pytest

from vtt.campaign.journal.episodes import fight_episode
from vtt.engine.errors import Refusal
from vtt.engine.events import RuleWaived, Who
from vtt.engine.play import BasePlay, CommonWhy, require
from vtt.games import GAMES
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.values import Strike
from vtt.games.newreality.rules.totals import fixed_roll

GAME, KIRA = GAMES["newreality"], Who("h1", "Kira", "hero")


def naming(lurker):
    strike = Strike(attacker=lurker, style="melee", roll=fixed_roll(20), defences=("dodge",))
    return [
        e.Declared(strike, KIRA),
        e.Used(KIRA, "Bomb", (KIRA, lurker)),
        e.AreaChanged("Fog", "began", (lurker,)),
    ]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_creature_is_never_told_however_deep_an_event_names_it(hidden):
    for event in naming(Who("c1", "Lurker", "foe", hidden=hidden)):
        assert ("Lurker" in str(GAME.describe_in_public(event))) is not hidden
        episode = fight_episode(0, [event], [], GAME.journal, GAME.describe)
        assert [front.name for front in episode.cast] == ([] if hidden else ["Lurker"])


def test_secrecy_ends_with_a_refusal_that_is_caught():
    play = BasePlay(GAME.new(1, [])[0])
    with pytest.raises(Refusal), play.secrecy(True):
        require(False, CommonWhy.GONE)
    play.emit(RuleWaived("Afterwards"))
    assert not play.events[0].secret
