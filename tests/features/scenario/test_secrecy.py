"""Whatever a master does with a scenario, players learn only what was shown, and undo is exact."""

import random
from contextlib import suppress

import pytest

from tests.support.scenarios import do, evening, told_in_public, write_pack
from tests.support.seeds import seeds
from vtt.campaign.access import Refused
from vtt.campaign.views import at_hand, scenario
from vtt.engine.actions import later
from vtt.features.adventure.running import OpenScene, SaveScenario, ShowScene, StartSceneFight, scenario_of
from vtt.features.stage.commands import EndFight
from vtt.features.stage.presenting import ON_REQUEST, PutAside
from vtt.features.stage.staging import BackToTable
from vtt.games import GAMES

SCENES = {"quay": "The Quay", "rectory": "The Rectory", "crypt": "The Crypt"}
CARDS = {"eels/anselmo": "Anselmo", "eels/key": "wet key", "eels/salt": "Salt on", "eels/letter": "bishop"}


def any_move(chance):
    """With the name that it puts before the players, if any."""
    scene, card = chance.choice([*SCENES]), chance.choice([*CARDS])
    return chance.choice(
        [
            (OpenScene(scene), ""),
            (ShowScene(scene), SCENES[scene]),
            (StartSceneFight("crypt"), SCENES["crypt"]),
            (later(at_hand.show, card), CARDS[card]),
            (later(at_hand.show, "h1"), ""),
            (later(at_hand.give, card, chance.choice(["h1", "h2", ""])), CARDS[card]),
            (PutAside(card), ""),
            *[(later(scenario.ask_for, chance.choice([*ON_REQUEST])), "")] * 2,
            (chance.choice([BackToTable(), EndFight("retreat"), later(scenario.play_sound)]), ""),
        ]
    )


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", seeds(3))
def test_players_know_only_what_they_have_seen(tmp_path, system, seed):
    chance, (campaign, access) = random.Random(seed), evening(tmp_path / "eels.gettone", system)
    names, offered, seen, states = {*SCENES.values(), *CARDS.values()}, set(), set(), [campaign.state]
    with campaign:
        for _move in range(50):
            move, name = any_move(chance)
            with suppress(Refused):
                do(access, move)
                offered.add(name)
            if campaign.state != states[-1]:
                states.append(campaign.state)
            view = access.public_view()
            on_tv = {one for one in names if one in repr(view)}
            assert "SECRET" not in repr(view)
            assert "The Eels" not in repr(view)
            assert on_tv <= offered
            if curtain_is_up := chance.random() < 0.4:
                access.note_shown(view)
            seen |= on_tv if curtain_is_up else set()
            told = told_in_public(campaign, access)
            assert "SECRET" not in told
            assert {one for one in names if one in told} <= seen
            assert not campaign.game.faults(campaign.state)
        assert any(one in told for one in names)
        for state in reversed(states[:-1]):
            assert access.undo()
            assert campaign.state == state
        while access.redo():
            pass
        assert (campaign.state, access.public_view()) == (states[-1], view)

        access.library.reload(write_pack(system, lambda text: text.replace("SECRET", "Something else:")))
        assert isinstance(do(access, later(scenario.catch_up)), SaveScenario)
        assert "SECRET" not in repr(scenario_of(campaign.state))
        assert (access.public_view(), told_in_public(campaign, access)) == (view, told)
        campaign.verify()
