"""The user's campaigns, the sample fight, and pictures kept inside a campaign."""

import shutil

import pytest

from tests.support.angoli import ANGOLI
from tests.support.campaigns import new_campaign, played_file
from tests.support.packs import write_pack
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import create_sample, free_path, list_campaigns
from vtt.campaign.recent import remember
from vtt.engine.errors import UserError
from vtt.features.stage.commands import AddCreatures
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import CreatureCard
from vtt.packs.library import Library
from vtt.platform import resources


def test_the_sample_is_a_fight_ready_for_space_and_a_seed_repeats_it():
    library = Library()
    with create_sample(ANGOLI, library, seed=7) as one, create_sample(ANGOLI, library, seed=7) as two:
        assert (len(one.state.heroes), one.state.fight.round) == (4, 1)
        assert one.state.standing("foe")
        assert one.submit(c.Advance()) == two.submit(c.Advance())
        assert one.path != two.path


@pytest.mark.parametrize("name", ["L'Entità ♠/β?", "<b>x</b>", "../..", "CON", "𝔘" * 300])
def test_any_name_in_any_data_folder_is_kept_as_typed(name, tmp_path, monkeypatch):
    folder = tmp_path / "Città è #1 100%3F&"
    monkeypatch.setenv("VTT_DATA_DIR", str(folder))
    with Campaign.create(free_path(name), name, ANGOLI, Library([])) as campaign:
        campaign.submit(AddCreatures(CreatureCard(name=name), reveal=True))
    [listing] = list_campaigns()
    assert (listing.name, listing.path.parent) == (name, folder / "campaigns")
    with Campaign(listing.path) as campaign:
        assert campaign.undo_name() == f"{name} appears"


def test_the_list_has_the_last_opened_first_and_says_what_cannot_be_opened(tmp_path):
    stored, elsewhere = played_file(free_path("one")), played_file(tmp_path / "far.gettone")
    broken = free_path("broken")
    broken.touch()
    for path in (stored, tmp_path / "gone.gettone", elsewhere):
        remember(path)
    listings = list_campaigns()
    assert [(one.path, one.readable) for one in listings] == [
        (elsewhere, True),
        (stored, True),
        (broken, False),
    ]
    assert "Ada, Bruno" in listings[0].summary
    assert "is empty" in listings[2].summary


@pytest.mark.parametrize(
    "settings", [b"", b"{", b'{"recent": 3}', b'{"recent": ["\xe8"]}', b'{"recent": ["\\u0000"]}']
)
def test_broken_settings_lose_no_campaign(settings):
    path = played_file(free_path("one"))
    resources.settings_file().write_bytes(settings)
    assert [listing.path for listing in list_campaigns()] == [path]


def test_a_campaign_is_never_created_over_a_file(tmp_path):
    path = tmp_path / "notes.gettone"
    path.write_bytes(b"notes")
    with pytest.raises(UserError, match="already exists"):
        new_campaign(path)
    with pytest.raises(UserError, match="cannot be created"):
        new_campaign(path / "inside.gettone")
    assert path.read_bytes() == b"notes"


def test_pictures_stay_in_the_campaign_when_their_pack_goes(tmp_path):
    text = '[[creature]]\nname = "Rat"\npicture = "rat.png"\n[[item]]\nname = "Key"\npicture = "key.png"'
    pack = write_pack(tmp_path / "packs", text)
    (pack / "rat.png").write_bytes(b"a rat")
    (pack / "key.png").write_bytes(b"a key")
    library = Library([pack.parent])
    rat, key = library.cards("angoli")
    with Campaign.create(tmp_path / "c.gettone", "Test", ANGOLI, library) as campaign:
        campaign.submit(AddCreatures(rat))
        campaign.submit(c.SwapLoot(key), force=True)
    shutil.rmtree(pack)
    with Campaign(campaign.path) as campaign:
        assert (campaign.picture(rat.picture), campaign.picture(key.picture)) == (b"a rat", b"a key")
        campaign.verify()
