"""Keys, names of keys and windows on a Mac and on laptops, as far as they can be checked anywhere."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from tests.support.angoli_window import FIGHT
from tests.support.window import Master
from vtt.games import GAMES
from vtt.qt.app import FileOpener
from vtt.qt.tv.placing import fill
from vtt.qt.widgets.keys import bindings, key_name

ROOT = Path(__file__).parents[3]
SPELT = re.compile(r"\b(Ctrl|Shift|Alt|Cmd|Maiusc)\+|\bF\d\b|[⌘⌥⇧]")


def _shown_strings(file: Path):
    """A bare key is a binding, unless it is handed straight to a widget."""
    tree = ast.parse(file.read_bytes())
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)) if " " in text and node not in docstrings:
                yield text
            case ast.Call(ast.Attribute(attr="setToolTip" | "setText"), [ast.Constant(str(text))]):
                yield text


def test_no_message_spells_a_modifier_or_an_f_key_by_hand() -> None:
    texts = [(file.name, text) for file in ROOT.glob("vtt/**/*.py") for text in _shown_strings(file)]
    catalogue = (ROOT / "assets/locale/it/LC_MESSAGES/gettone.po").read_text(encoding="utf-8")
    texts += [("gettone.po", line) for line in catalogue.splitlines()]
    assert [found for found in texts if SPELT.search(found[1])] == [], "use keys.key_name"


def test_a_mac_is_told_keys_that_a_macbook_has_and_does_not_keep(qapp, monkeypatch) -> None:
    keys = ("F5", "Delete", "Ctrl+H", "Ctrl+K")
    monkeypatch.setattr(sys, "platform", "linux")
    assert [bindings(key)[0].toString() for key in keys] == ["F5", "Del", "Ctrl+H", "Ctrl+K"]
    monkeypatch.setattr(sys, "platform", "darwin")
    assert [bindings(key)[0].toString() for key in keys] == [
        "Ctrl+T",
        "Ctrl+Backspace",
        "Ctrl+Shift+H",
        "Ctrl+K",
    ]
    assert key_name("F5") == key_name("Ctrl+T")


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_no_action_needs_fn_and_no_two_share_a_key(master: Master, monkeypatch, system, platform) -> None:
    monkeypatch.setattr("vtt.qt.widgets.keys.sys", type("System", (), {"platform": platform}))
    menus = [entry.menu() for entry in master.open_sample(system).window.menuBar().actions()]
    ways = [[key.toString() for key in action.shortcuts()] for menu in menus for action in menu.actions()]
    assert ["F5", "Ctrl+T"] in (ways if platform == "linux" else [keys[::-1] for keys in ways])
    assert [keys for keys in ways if keys and all(re.fullmatch(r"F\d+|Del", key) for key in keys)] == []
    assert max(Counter(key for keys in ways for key in keys).values()) == 1


def test_second_keys_work_and_the_one_for_delete_is_left_to_a_text_field(master: Master) -> None:
    master.open(*FIGHT).press("Ctrl+T")
    assert master.window.players.isVisible()
    master.click(master.spot("c1"))
    master.press("Ctrl+K", "Ctrl+Backspace")
    assert "c1" in master.table.scene.pieces
    master.press("Esc", "Ctrl+Backspace")
    assert "c1" not in master.table.scene.pieces
    master.press("Ctrl+Shift+K")
    assert key_name("Ctrl+T") in master.texts()


def test_the_menus_are_never_the_systems_which_ignore_disarmed_keys() -> None:
    ask = (
        "from vtt.qt.app import Qt, make_application;"
        "print(make_application().testAttribute(Qt.ApplicationAttribute.AA_DontUseNativeMenuBar))"
    )
    assert subprocess.check_output([sys.executable, "-c", ask], cwd=ROOT).strip() == b"True"


def test_arguments_that_a_mac_repeats_as_files_are_not_opened(master: Master, monkeypatch) -> None:
    file = master.open(name="First").campaign.path
    master.start()
    arguments = ["packaging/run.py", "demo", str(file)]
    monkeypatch.setattr(sys, "orig_argv", ["python3", *arguments])
    master.window.installEventFilter(FileOpener(master.window))
    for argument in arguments:
        QApplication.sendEvent(master.window, QFileOpenEvent(argument))
    master.settle()
    assert (master.dialog, master.window.open_campaign) == (None, None)
    # A double click, later on.
    QApplication.sendEvent(master.window, QFileOpenEvent(str(file)))
    master.settle()
    assert master.campaign.name == "First"


def test_on_a_mac_the_tv_is_covered_without_a_full_screen_space(qtbot, monkeypatch) -> None:
    qtbot.addWidget(window := QWidget())
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        fill(window, window.screen())
    window.show()
    assert window.windowFlags() & Qt.WindowType.FramelessWindowHint
    assert (window.isFullScreen(), window.geometry()) == (False, window.screen().geometry())
