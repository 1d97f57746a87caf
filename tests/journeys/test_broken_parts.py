"""A part of a case that its writer got wrong."""

from tests.support.adventures import solo_setup
from tests.support.case_parts import scene, write_parts
from vtt.cli import main


def test_a_deal_that_leaves_a_users_part_out_says_which_and_why(master, capsys):
    write_parts("newreality", {"case_scene": [scene("newreality", "bell", "nowhere")]})
    master.open(*solo_setup("newreality", "kael"), system="newreality").tab("Adventure")
    master.click(master.cell(master.page.shelf, "A new expedition"))
    master.click("Deal an expedition")
    assert master.state.adventure
    assert main(["adventure", "new", "--system", "newreality", "--pack", "Mine"]) == 0
    for told in (master.notice, capsys.readouterr().err):
        assert [words in told for words in ("cases.toml", "Title bell", "“nowhere”")] == [True] * 3
