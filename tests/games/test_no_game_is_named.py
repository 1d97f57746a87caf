"""Only a game's own two folders, and the list of games, know that it exists."""

import re
from pathlib import Path

import pytest

import vtt
from vtt.games import GAMES

SOURCE = Path(vtt.__file__).parent


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_shared_code_neither_imports_nor_names_a_game(game):
    own = (SOURCE / "games" / game.id, SOURCE / "qt" / "games" / game.id)
    others = (file for file in SOURCE.rglob("*.py") if not any(map(file.is_relative_to, own)))
    name = re.compile(f"{game.id}|{game.name}", re.IGNORECASE)
    naming = [file for file in others if name.search(file.read_text(encoding="utf-8"))]
    assert naming == [SOURCE / "games" / "__init__.py"]
