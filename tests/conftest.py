"""Every test runs in English, with no display and a data folder of its own."""

import os
import sys
from functools import partial
from pathlib import Path

import pytest

from vtt.platform import i18n, resources

# Qt reads this once, when the application is made, which is before any fixture runs.
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["SYSTEMROOT"], "Fonts"))
# No test may reach the desktop of whoever runs it.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"


@pytest.fixture(autouse=True)
def data_dir(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    folder = tmp_path / "data"
    monkeypatch.setenv("VTT_DATA_DIR", str(folder))
    monkeypatch.setenv("VTT_LANG", "en")
    i18n.set_language("en")
    return folder


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch: pytest.MonkeyPatch) -> None:
    """Whatever opens the table to phones, the monkey included, finds no other network."""
    from vtt.qt.phones import networks

    monkeypatch.setattr(networks, "networks", lambda: [networks.Network("127.0.0.1", "Wi-Fi", wifi=True)])


@pytest.fixture
def qtbot(qtbot):
    """Its own five seconds are too few for a busy machine, and only a failing test waits them out."""
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=90_000)
    return qtbot


@pytest.fixture(scope="session")
def _cache_of_earlier_tests(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def warm_cache(_cache_of_earlier_tests: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """As on every start but a user's first. Filling it anew would take a third of each window test."""
    monkeypatch.setattr(resources, "cache_dir", lambda: _cache_of_earlier_tests)
