import shutil

import pytest

from tests.games.newreality.table import PACK
from vtt.packs.library import Library


@pytest.fixture
def library(tmp_path) -> Library:
    """This game's starter pack alone."""
    shutil.copytree(PACK, tmp_path / "packs" / "new-reality")
    return Library([tmp_path / "packs"])
