"""Data folders that releases saved in real play. They lie beside the project, which cannot ship them."""

import io
import json
import shutil
import sqlite3
import tomllib
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from tests.campaign.test_released_files import within
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Checkpoint, Entry
from vtt.campaign.journal.statistics import statistics_of
from vtt.campaign.journal.story import Story
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.storage.journal import words_of

RELEASED = Path(__file__).parents[3] / "shared" / "released"


def each(pattern):
    """With none, pytest skips the test."""
    found = sorted(RELEASED.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("original", found, ids=[f"{one.parts[-3]}/{one.name}" for one in found])


@pytest.fixture
def path(original, data_dir):
    shutil.copytree(original.parents[1], data_dir)
    return data_dir / original.parent.name / original.name


def assert_is_a_picture(data):
    Image.open(io.BytesIO(data)).load()


def rows(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return [row[0] for row in connection.execute(sql)]


@each("campaigns/*.gettone")
def test_the_log_the_journal_and_the_pictures_are_all_there(path):
    steps = rows(path, "SELECT id FROM steps WHERE NOT abandoned ORDER BY id DESC")
    places, keys = rows(path, "SELECT place FROM notes"), rows(path, "SELECT key FROM pictures")
    with Campaign(path) as campaign:
        campaign.verify()
        history = campaign.history(2**62)
        assert [moment.step for moment in history] == steps
        for public in (False, True):
            assert [str(line) for moment in history for line in campaign.lines(moment, public=public)]
            assert Story(campaign, public=public).read(unfolded=bool)
        assert sorted(note.place for note in campaign.notes.everything()) == sorted(places)
        story = Story(campaign)
        for entry in campaign.notes.all(Entry):
            assert entry.text in [episode.text for episode in story.read()]
            assert entry.text in [episode.text for episode in story.search(" ".join(words_of(entry.text)))]
        assert len(story.sessions()) >= campaign.state.session
        assert statistics_of(campaign).charts
        for key in keys:
            assert_is_a_picture(campaign.picture(key))


@each("campaigns/*.gettone")
def test_undo_redo_and_every_checkpoint_work(path):
    [head], kept = rows(path, "SELECT head FROM campaign"), rows(path, "SELECT step FROM states")
    with Campaign(path) as campaign:
        present, visited = campaign.state, []
        while campaign.undo():
            assert campaign.redo_name() is not None
        while not visited or campaign.redo():
            visited.append(campaign.head)
            campaign.game.public_view(campaign.state, ())
            assert campaign.head != head or campaign.state == present
        assert visited == sorted(kept)[-len(visited) :]
        assert len(visited) >= min(len(kept), 500)
        for checkpoint in campaign.notes.all(Checkpoint):
            then = campaign.checkpoint_state(checkpoint)
            if then != campaign.state:
                campaign.return_to(checkpoint)
            assert (campaign.state.heroes, campaign.state.fight) == (then.heroes, then.fight)
        campaign.verify()


def stored_states(path):
    """Read without Gettone: the present one, and then those of the checkpoints."""
    present = rows(path, "SELECT state FROM states JOIN campaign ON step = head")
    return [json.loads(zlib.decompress(one)) for one in present + rows(path, "SELECT state FROM checkpoints")]


def plain(things):
    return json.loads(msgspec.json.encode(things))


def contents(encounter):
    return replace(encounter, id="", name="")


@each("campaigns/*.gettone")
def test_encounters_tables_and_statuses_are_all_there_wherever_undo_and_checkpoints_lead(path):
    present, *kept = stored_states(path)
    tables = present.keys() & {"event_table", "malus_table", "statuses"}
    assert tables
    Campaign(path).close()
    with Campaign(path) as campaign:
        states = [campaign.state, *map(campaign.checkpoint_state, campaign.notes.all(Checkpoint))]
        while campaign.undo():
            states.append(campaign.state)
    for state in (*states[: len(kept) + 2], states[-1]):
        for table in tables:
            assert present[table]
            assert within(plain(getattr(state, table)), present[table]) == present[table]
        saved, own = state.encounters, present["encounters"]
        assert [one.name for one in saved[: len(own)]] == [one["name"] for one in own]
        for encounter in (one for old in (present, *kept) for one in old["encounters"]):
            then = msgspec.convert(encounter, campaign.game.card_types["encounter"])
            assert contents(then) in map(contents, saved)


@each("packs/*")
def test_every_card_of_a_pack_is_read_with_its_picture(path):
    library = Library([resources.user_packs_dir()])
    assert library.problems == []
    written = tomllib.loads((path / "cards.toml").read_text("utf-8"))
    cards = [entry.card for entry in library.in_pack(path.name)]
    assert len(cards) == sum(map(len, written.values())) + (path / "adventure.toml").exists()
    pictured = [card for card in cards if card.picture]
    assert len(pictured) >= len(list(path.glob("pictures/*")))
    for card in pictured:
        assert_is_a_picture(library.pictures.read(card.picture))
