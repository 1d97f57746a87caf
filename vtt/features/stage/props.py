"""What the players have been shown or given. A prop is the side of a card that they may see."""

from pathlib import PurePosixPath
from typing import Annotated, Literal

from msgspec import Meta, Struct

from vtt.display import StatBlock
from vtt.engine.card_fields import Part
from vtt.engine.cards import Card
from vtt.features.adventure.chase import Chase
from vtt.platform.i18n import Text, localise

# Boards stand in front of the table, and asides beside it.
BoardKind = Literal["clues", "recap"]
Aside = Literal["order", "clocks"]
Volume = Annotated[int, Meta(ge=0, le=100)]

# What a prop is of, if not of a card: a hero's sheet, or a file that was dropped on the screen.
SHEET, LOOSE_PICTURE, SCENE = "sheet", "picture", "scene"


class Prop(Card, frozen=True, kw_only=True, tag="prop"):
    """It has its card's id, and nowhere to put its secrets. As a card, it is stored only once."""

    of: str
    style: str = ""
    blocks: tuple[StatBlock, ...] = ()


def loose_picture(name: str, picture: str, *, handout: bool) -> Prop:
    """Its name is a file's, and so is never shown."""
    of = LOOSE_PICTURE if handout else SCENE
    return Prop(name=name, id=f"{of}:{picture}", picture=picture, of=of)


class AtHand(Struct, frozen=True, omit_defaults=True):
    prop: Prop
    given: bool = False
    # Nobody's, once given, is the whole party's.
    hero: str = ""
    off_the_board: bool = False
    # The heroes whose players have it on their phones, unknown to the others.
    confided: tuple[str, ...] = ()


class Sound(Part, frozen=True, omit_defaults=True):
    # Within the pack's folder.
    file: str
    volume: Volume = 70
    # On the shelf of pictures. Empty if the file is missing.
    key: str = ""
    name: Text = ""

    @property
    def title(self) -> str:
        return localise(self.name) or PurePosixPath(self.file).stem


class Running(Struct, frozen=True, omit_defaults=True):
    """Where the master is in a scenario, by id. Its words are prepared, and so are not here."""

    scenario: str = ""
    # The one whose notes are open, which players need not know of.
    scene: str = ""
    on_air: str = ""
    played: tuple[str, ...] = ()
    chase: Chase = Chase()
