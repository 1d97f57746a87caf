"""The program opens no network connection, and its log can be sent to a stranger."""

import json
import subprocess
import sys
from pathlib import Path

from vtt.platform import resources


def test_real_work_touches_no_network_and_logs_no_campaign_text(tmp_path: Path) -> None:
    arguments = [sys.executable, Path(__file__).with_name("offline.py"), tmp_path]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=240)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    assert json.loads((tmp_path / "seen.json").read_text()) == [[], [], False]
    assert list(tmp_path.rglob("*.lock")) == []

    log = resources.error_log_file().read_text()
    assert all(words in log for words in ("Gettone 0", "PySide6", "offscreen", "Qt: A warning about"))
    assert not any(words in log for words in ("Sample fight", "Ghoul", str(tmp_path)))
