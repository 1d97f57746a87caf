"""The game and its starter pack, for the tests that go through packs and campaign files."""

import shutil

import pytest

from tests.systems.newreality.table import NEW_REALITY, PACK
from vtt.content.library import Library
from vtt.systems import SYSTEMS


@pytest.fixture
def library(tmp_path, monkeypatch) -> Library:
    """The one place that registers the game. The starter pack comes in under its final name."""
    monkeypatch.setitem(SYSTEMS, NEW_REALITY.id, NEW_REALITY)
    shutil.copytree(PACK, tmp_path / "packs" / "new-reality")
    return Library([tmp_path / "packs"])
