"""A long log is read a part at a time."""

from tests.support.campaigns import new_campaign
from vtt.campaign import campaign as module
from vtt.cli import main
from vtt.games.angoli.model import commands as c


def test_each_step_is_told_once_and_in_order_around_undone_ones(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(module, "STEPS_AT_A_TIME", 3)
    with new_campaign(tmp_path / "c.gettone") as campaign:
        for turn in range(14):
            campaign.submit(c.PassTurn())
            if turn % 4 == 1:
                campaign.undo()
        told = [str(line) for moment in reversed(campaign.history()) for line in campaign.lines(moment)]
    assert main(["log", str(campaign.path)]) == 0
    assert capsys.readouterr().out.splitlines() == told
