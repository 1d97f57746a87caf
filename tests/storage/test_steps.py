"""Which states a file keeps, and two programs on one file."""

from contextlib import closing

import pytest

from tests.support.campaigns import new_campaign
from vtt.campaign.campaign import Campaign
from vtt.features.stage.commands import DelayTurn, StartSession
from vtt.games.angoli.model import commands as c
from vtt.storage.steps import Step, StepStore


def test_the_last_500_steps_can_be_undone_and_landmarks_and_events_stay_for_ever(tmp_path):
    def step(number):
        return Step(b"", b"events %d" % number, b"state %d" % number, landmark=number in (1, 7))

    path = tmp_path / "long.gettone"
    StepStore.create(path, "Long", "angoli", step(1), {})
    with closing(StepStore(path)) as store:
        for number in range(2, 521):
            store.append(step(number), {})
        assert dict(store.kept_states()) == {n: b"state %d" % n for n in (1, 7, *range(20, 521))}
        assert [events for *_, events in store.events(520)] == [b"events %d" % n for n in range(520, 0, -1)]
        store.move_head(21)
        assert store.previous() == 20
        store.move_head(20)
        assert (store.previous(), store.following()) == (None, 21)
        store.check_contents()


def test_the_start_of_each_session_is_a_landmark(tmp_path, monkeypatch):
    monkeypatch.setattr("vtt.storage.steps.UNDO_DEPTH", 2)
    with new_campaign(tmp_path / "c.gettone") as campaign:
        for command in (c.PassTurn(), StartSession(), *[c.PassTurn()] * 5):
            campaign.submit(command)
        assert [campaign.undo() for _try in range(3)] == [True, True, False]
        campaign.verify()
    with closing(StepStore(campaign.path)) as store:
        assert list(dict(store.kept_states())) == [1, 3, 6, 7, 8]


@pytest.mark.parametrize(
    "late", [lambda late: late.submit(DelayTurn()), Campaign.undo], ids=["submit", "undo"]
)
def test_the_second_of_two_writers_goes_on_in_a_file_of_its_own(tmp_path, late):
    path = tmp_path / "c.gettone"
    with new_campaign(path) as first:
        first.submit(c.Advance())
        with Campaign(path) as second:
            first.submit(c.Advance())
            data = path.read_bytes()
            late(second)
            assert (second.path != path, path.read_bytes()) == (True, data)
            second.verify()
        first.submit(c.Advance())
        first.verify()
    assert first.path == path
