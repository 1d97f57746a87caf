"""Angoli Oscuri in the master's window: its fights with the examples' cast, and its paced draws."""

from pytestqt.qtbot import QtBot

from tests.support.angoli import ADA, BRUNO, TAME_GHOUL
from tests.support.window import Master
from vtt.display import BANK
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.angoli.model import commands as c

# Bruno (h2) acts first, then Ada (h1) and two Ghouls. Each hero has 20 tokens, and the pot 6.
PARTY = (AddHero(ADA), AddHero(BRUNO), c.MoveTokens(BANK, "h1", 20), c.MoveTokens(BANK, "h2", 20))
FIGHT = (*PARTY, AddCreatures(TAME_GHOUL, 2, reveal=True), c.StartFight())


def whole_party(master: Master, qtbot: QtBot) -> None:
    """Presses W and watches the hands go by, without the pauses that are there for people."""
    master.press("W")
    master.skip_pauses()


def real_cards(master: Master, text: str) -> None:
    master.press("T")
    master.type(text)
    master.press("Return")
