"""A data folder as format 1 wrote it must open whole in every version. Never regenerate its files."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from vtt import resources
from vtt.campaign.campaign import Campaign
from vtt.content.library import Library
from vtt.storage.settings import load_settings
from vtt.systems.angoli import commands as angoli
from vtt.systems.newreality import commands as newreality

RELEASED = Path(__file__).parent / "format-1"
EXPECTED = json.loads((RELEASED / "expected.json").read_bytes())


@pytest.fixture(autouse=True)
def _released_data(tmp_path, monkeypatch) -> None:
    monkeypatch.setenv("VTT_DATA_DIR", str(shutil.copytree(RELEASED, tmp_path / "released")))


def within(now, then):
    """What `now` holds in the fields that `then` had. Later versions may add others."""
    if isinstance(then, dict):
        return {name: within(now[name], part) for name, part in then.items()}
    if isinstance(then, list):
        return [within(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_holds(value, expected) -> None:
    assert within(json.loads(msgspec.json.encode(value)), expected) == expected


@pytest.mark.parametrize(("system", "game"), [("angoli", angoli), ("newreality", newreality)])
def test_a_campaign_left_in_mid_fight_opens_and_plays_on(system, game) -> None:
    with Campaign(resources.campaigns_dir() / f"{system}.gettone") as campaign:
        campaign.verify()
        assert_holds(campaign.state, EXPECTED[system]["state"])
        assert len(campaign.history()) == EXPECTED[system]["steps"]
        assert campaign.picture(campaign.state.heroes[0].card.picture)
        assert campaign.redo()
        assert campaign.submit(game.Advance())


@pytest.mark.parametrize("system", EXPECTED)
def test_a_pack_with_every_kind_of_card_opens(system) -> None:
    library = Library([resources.user_packs_dir()])
    assert library.problems == []
    assert_holds(library.cards(system), EXPECTED[system]["cards"])
    assert sum(bool(card.picture) for card in library.cards(system)) == EXPECTED[system]["pictured"]


def test_the_settings_open() -> None:
    assert_holds(load_settings(), json.loads((RELEASED / "settings.json").read_bytes()))
