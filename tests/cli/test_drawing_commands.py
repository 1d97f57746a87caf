"""The commands that need Qt, run as the real program with no display."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

PACK = "Orrori a Vapore"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")


def vtt(*arguments: object, platform: str = "") -> subprocess.CompletedProcess[str]:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in displays}
    environment |= {"QT_QPA_PLATFORM": platform} if platform else {}
    command = [sys.executable, "-m", "vtt", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=120)


def assert_refused(result: subprocess.CompletedProcess[str], cause: str) -> None:
    assert result.returncode in (1, 2)
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_both_sides_of_a_card_are_rendered(tmp_path: Path) -> None:
    pictures = []
    for side in ("front", "back"):
        result = vtt("cards", "render", PACK, "ghoul", "--side", side, "-o", tmp_path / f"{side}.png")
        assert (result.returncode, result.stderr) == (0, "")
        with Image.open(tmp_path / f"{side}.png") as picture:
            assert picture.size == (750, 1050)
            assert len(picture.getcolors(10**6)) > 200
            pictures.append(picture.tobytes())
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize(
    ("pack", "name", "file", "cause"),
    [
        ("Nowhere", "Ghoul", "a.png", "no pack “Nowhere”"),
        (PACK, "Nobody", "a.png", "no card “Nobody”"),
        (PACK, "Ghoul", "missing/a.png", "cannot be created"),
    ],
)
def test_render_names_what_is_wrong(tmp_path: Path, pack: str, name: str, file: str, cause: str) -> None:
    assert_refused(vtt("cards", "render", pack, name, "-o", tmp_path / file), cause)
    assert not (tmp_path / file).exists()


@linux_only
def test_demo_without_a_display_creates_nothing(tmp_path: Path) -> None:
    assert_refused(vtt("demo", "--file", tmp_path / "demo.gettone"), "no display")
    assert not (tmp_path / "demo.gettone").exists()


def test_demo_overwrites_nothing(tmp_path: Path) -> None:
    (letter := tmp_path / "letter.txt").write_text("Dear Ada")
    assert_refused(vtt("demo", "--file", letter, platform="offscreen"), "letter.txt")
    assert_refused(vtt("demo", "--file", letter / "demo.gettone", platform="offscreen"), "letter.txt")
    assert letter.read_text() == "Dear Ada"


@pytest.mark.parametrize("arguments", [("--seed", "abc"), ("--system", "chess")])
def test_demo_names_a_bad_argument(arguments: tuple[str, str]) -> None:
    assert_refused(vtt("demo", *arguments, platform="offscreen"), arguments[1])
