"""A data folder as each format wrote it must open whole in every version. Never regenerate their files."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Checkpoint
from vtt.campaign.journal.statistics import statistics_of
from vtt.campaign.journal.story import Story
from vtt.games.angoli.model import commands as angoli
from vtt.games.newreality.model import commands as newreality
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.settings import load_settings

FORMAT_2 = Path(__file__).parent / "format-2"
PACKS = json.loads((FORMAT_2 / "expected-packs.json").read_bytes())
GAMES = [("angoli", angoli), ("newreality", newreality)]


@pytest.fixture(autouse=True)
def _released_data(tmp_path, monkeypatch) -> None:
    monkeypatch.setenv("VTT_DATA_DIR", str(shutil.copytree(FORMAT_2, tmp_path / "released")))


def within(now, then):
    """What `now` holds in the fields that `then` had. Later versions may add others."""
    if isinstance(then, dict):
        return {name: within(now[name], part) for name, part in then.items()}
    if isinstance(then, list):
        return [within(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_holds(value, expected) -> None:
    assert within(json.loads(msgspec.json.encode(value)), expected) == expected


@pytest.mark.parametrize(("system", "game"), GAMES)
def test_a_campaign_with_a_journal_opens_whole_and_plays_on(system, game) -> None:
    expected = json.loads((FORMAT_2 / "expected.json").read_bytes())[system]
    with Campaign(resources.campaigns_dir() / f"{system}.gettone") as campaign:
        campaign.verify()
        notes, story = campaign.notes, Story(campaign)
        assert campaign.state.fight
        assert_holds(campaign.state, expected["state"])
        assert_holds(notes.everything(), expected["notes"])
        assert_holds([one.note for one in notes.earlier()], expected["deleted"])
        assert_holds(statistics_of(campaign).charts["Hit Points"], expected["hit_points"])
        assert [episode.kind for episode in story.read()] == expected["story"]
        assert [episode.text for episode in story.search("citta")] == ["La città tace.\n\nNobody spoke."]
        assert len(campaign.history()) == expected["steps"]
        assert campaign.picture(campaign.state.heroes[0].card.picture)
        assert campaign.redo()
        assert campaign.submit(game.Advance())
        campaign.return_to(notes.all(Checkpoint)[0])
        assert_holds(campaign.state, expected["checkpoint"])


@pytest.mark.parametrize("system", PACKS)
def test_a_pack_with_every_kind_of_card_opens(system) -> None:
    library = Library([resources.user_packs_dir()])
    assert library.problems == []
    assert_holds(library.cards(system), PACKS[system]["cards"])
    assert sum(bool(card.picture) for card in library.cards(system)) == PACKS[system]["pictured"]


def test_the_settings_open() -> None:
    assert_holds(load_settings(), json.loads((FORMAT_2 / "settings.json").read_bytes()))
