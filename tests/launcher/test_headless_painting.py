"""The commands that paint without a window, as a user starts them."""

import os
import subprocess
import sys


def test_painting_finds_the_systems_fonts(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
    environment["QT_FORCE_STDERR_LOGGING"] = "1"
    render = ["cards", "render", "orrori-a-vapore", "Ghoul", "-o", tmp_path / "ghoul.png"]
    result = subprocess.run([sys.executable, "-m", "vtt", *render], env=environment, capture_output=True)
    assert (result.returncode, b"font" in result.stderr.lower()) == (0, False), result.stderr
