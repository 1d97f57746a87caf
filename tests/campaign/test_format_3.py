"""Files of format 3, with stand-ins for pictures, must open whole in every version. Never regenerate them."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from tests.campaign.test_released_files import assert_holds
from vtt.campaign.access import Access, at_the_window
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import copying
from vtt.campaign.journal import links, markup
from vtt.campaign.journal.notes import Checkpoint, Entry
from vtt.campaign.journal.story import Story
from vtt.campaign.seats.room import Room
from vtt.features.adventure.progress import Choose
from vtt.games.newreality.model import commands as newreality
from vtt.packs.library import Library

FORMAT_3 = Path(__file__).parent / "format-3"
EXPECTED = json.loads(gzip.decompress((FORMAT_3 / "expected.json.gz").read_bytes()))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_3, tmp_path / "frozen")


def assert_whole(campaign, expected):
    campaign.verify()
    assert_holds(campaign.state, expected["state"])
    assert_holds(campaign.notes.everything(), expected["notes"])
    assert_holds(campaign.checkpoint_state(campaign.notes.all(Checkpoint)[0]), expected["checkpoint"])
    assert [episode.kind for episode in Story(campaign).read()] == expected["story"]
    assert len(campaign.history()) == expected["steps"]
    assert all(map(campaign.picture, filter(None, campaign.game.pictures(campaign.state))))
    assert (campaign.redo(), campaign.undo()) == (True, True)


def test_a_scenario_with_its_map_fog_and_messages_opens_whole_and_plays_on(folder):
    with Campaign(folder / "campaigns" / "master.gettone") as campaign:
        assert_whole(campaign, EXPECTED["master"])
        shown = Access(campaign, Library([]), at_the_window(campaign)).public_view().map
        assert {0, 255} <= set(shown.fog.bits)
        hero, room = campaign.state.heroes[0].id, Room(campaign, Library([]))
        letters = [letter.text for letter in room.seat(hero, "it").seat_view().messages]
        assert (letters, room.mail.unread(hero)) == (
            ["Gli rubo la chiave 🗝", "Nessuno ti vede.", "Perché?"],
            1,
        )
        assert campaign.submit(newreality.Advance(newreality.ROLL))


def test_a_case_with_a_linked_journal_opens_whole_and_plays_on(folder):
    with Campaign(folder / "campaigns" / "solo.gettone") as campaign:
        assert_whole(campaign, EXPECTED["solo"])
        [link] = markup.links_in(campaign.notes.all(Entry)[0].prose)
        assert links.Directory(links.subjects_of(campaign.notes, (), ())).find(link).name == "Don Anselmo"
        assert len(Story(campaign).search("prete in citta")) == 1
        assert campaign.submit(Choose(campaign.state.adventure.open_choices()[0]))


def test_each_backup_is_restored_from_the_pages_that_they_share(folder):
    heads = {}
    for backup in sorted(folder.glob("backups/*.gettone")):
        with Campaign(restored := copying.import_campaign(backup)) as campaign:
            heads[backup.name] = campaign.head
    assert heads == EXPECTED["backups"]
    with Campaign(restored) as campaign:
        assert_whole(campaign, EXPECTED["master"])
