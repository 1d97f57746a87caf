"""Earlier wordings of a note, and the numbers of sessions across a return to a checkpoint."""

import pytest
from msgspec.structs import replace

from tests.support.campaigns import new_campaign
from tests.support.journal import commands
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import create_sample
from vtt.campaign.journal.notes import Clock, Entry, Person, Sitting, Thread
from vtt.campaign.journal.story import Story
from vtt.features.stage.commands import StartSession
from vtt.games import GAMES
from vtt.packs.library import Library

SECRET = "He drowned the sexton"


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "c.gettone") as campaign:
        yield campaign


def earlier(campaign):
    return [one.note.text for one in campaign.notes.earlier()]


def type_in(campaign, note, texts):
    sitting = Sitting()
    for text in texts:
        note = campaign.notes.save(replace(note, text=text), sitting)
    return note


def letter_by_letter(text):
    return [text[:length] for length in range(1, len(text) + 1)]


@pytest.mark.parametrize("kind", ["entry", "thread", "person", "clock", "checkpoint"])
def test_words_that_were_written_over_come_back_after_a_restart(campaign, kind):
    if kind == "checkpoint":
        note = campaign.add_checkpoint(SECRET)
    else:
        blank = {"entry": Entry(), "thread": Thread(), "person": Person(), "clock": Clock()}[kind]
        note = campaign.notes.save(replace(blank, text=SECRET))
    spoilt = campaign.notes.save(replace(note, **{"name" if kind == "checkpoint" else "text": "x"}))
    campaign.close()
    with Campaign(campaign.path) as reopened:
        [version] = reopened.notes.earlier()
        reopened.notes.bring_back(version.note)
        assert reopened.notes.all(type(note)) == [note]
        assert [one.note for one in reopened.notes.earlier()] == [spoilt]


def test_plain_typing_with_its_slips_keeps_only_what_was_there_before(campaign):
    note = type_in(campaign, Person(name="Baldi"), ["H", "He", "Hw", "Hww", "H", *letter_by_letter(SECRET)])
    assert earlier(campaign) == []
    type_in(campaign, note, [f"{SECRET}{more}" for more in letter_by_letter(" at dawn")])
    assert earlier(campaign) == [SECRET]


@pytest.mark.parametrize(
    "removal", [["x"], letter_by_letter(SECRET)[::-1]], ids=["at once", "Backspace held"]
)
def test_a_passage_typed_and_removed_at_one_sitting_is_kept_once(campaign, removal):
    type_in(campaign, Person(name="Baldi"), [*letter_by_letter(SECRET), *removal])
    assert earlier(campaign) == [SECRET]


def test_a_draft_that_was_written_over_comes_back_as_the_draft(campaign):
    for text in ("He", SECRET, "x"):
        campaign.notes.keep_draft(text)
    campaign.notes.add_entry(Entry(text="x"))
    [version] = campaign.notes.earlier()
    campaign.notes.bring_back(version.note)
    assert (campaign.notes.draft().text, [one.text for one in campaign.notes.all(Entry)]) == (SECRET, ["x"])


def test_bringing_words_back_neither_turns_a_clock_nor_makes_a_secret_public(campaign):
    clock = campaign.notes.save(Clock(name="The rite", text=SECRET, private=True))
    campaign.notes.save(replace(clock, text="Soon", private=False, filled=4))
    campaign.notes.bring_back(campaign.notes.earlier()[0].note)
    assert campaign.notes.all(Clock) == [replace(clock, filled=4)]


@pytest.mark.parametrize("system", GAMES)
def test_no_two_sessions_have_one_number_after_a_return(system):
    with create_sample(GAMES[system], Library(), seed=1) as campaign:
        first, begin = campaign.add_checkpoint("First"), StartSession()
        campaign.submit(begin, force=True)
        campaign.submit(commands(campaign).Advance())
        campaign.return_to(first)
        assert campaign.state.session == 2
        campaign.submit(begin, force=True)
        assert [session.title for session in Story(campaign).sessions()] == [
            f"Session {n}" for n in (1, 2, 3)
        ]
        third = campaign.add_checkpoint("Third")
        campaign.undo()
        campaign.submit(commands(campaign).Advance())
        campaign.return_to(third)
        assert campaign.state.session == 2
