"""Help, Problems in card files."""

from PySide6.QtWidgets import QLabel

from tests.support.packs import write_pack
from vtt.platform import resources


def test_the_window_lists_every_problem_with_what_was_meant(master):
    text = '[[creature]]\nname = "Ghost"\npf = 3\narmor = 1\n[[item]]\nname = "Key"\npicture = "key.png"'
    (write_pack(resources.user_packs_dir(), text) / "key.png").write_bytes(b"no picture")
    master.open().window.report_card_problems()
    master.settle()
    shown = "\n".join(one.text() for one in master.window.findChildren(QLabel))
    assert [
        words for words in ("“hit_points”?", "“armour”?", "key.png cannot be opened") if words not in shown
    ] == []
