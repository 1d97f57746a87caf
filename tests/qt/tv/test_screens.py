"""A laptop at 200% beside televisions of other scales and shapes, each in all four rotations."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def _screen(name: str, x: int, width: int, height: int, scale: float) -> dict[str, object]:
    """The size is in device pixels."""
    scaling = {"logicalDpi": round(96 * scale), "logicalBaseDpi": 96, "dpr": 1}
    return {"name": name, "x": x, "y": 0, "width": width, "height": height, **scaling}


@pytest.mark.parametrize(
    "tv", [(1920, 1080, 1), (1080, 1920, 1), (3840, 2160, 1.5)], ids=["100%", "portrait", "4K at 150%"]
)
def test_cards_are_sharp_and_keep_their_shape_and_drops_land(tmp_path: Path, tv: tuple) -> None:
    screens = [_screen("Laptop", 0, 2880, 1800, 2), _screen("TV", 2880, *tv)]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    # A relative name, because a drive's colon would end the option.
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(ROOT),
    }
    command = [sys.executable, "-m", "tests.qt.tv.mixed_screens", str(tmp_path)]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    assert "Traceback" not in run.stderr
