"""What a master holds up on the players' screen, or plays there."""

from msgspec import Struct

from vtt.display.cards import Front, StatBlock


class Scenery(Struct, frozen=True):
    """What the master has put on the players' screen: a backdrop or a handout, a line of text, or both."""

    picture: str = ""
    # A handout is shown whole and in front; a backdrop fills the screen behind everything.
    handout: bool = False
    text: str = ""


class Placard(Struct, frozen=True):
    """Any card, held up for the players, with what they may read of it. A hero's sheet has `blocks`."""

    front: Front
    # Such as "Clue", or "Clue · Nina has it".
    label: str = ""
    text: str = ""
    blocks: tuple[StatBlock, ...] = ()


class Handout(Struct, frozen=True):
    """A picture shown whole, or a text set in a style: letter, telegram or cutting."""

    name: str
    picture: str = ""
    text: str = ""
    style: str = ""


class Board(Struct, frozen=True):
    """The clues that the players have, the oldest first."""

    title: str
    clues: tuple[Placard, ...] = ()


class Synopsis(Struct, frozen=True):
    """The story so far, the oldest line first."""

    title: str
    lines: tuple[str, ...] = ()


Shown = Placard | Handout | Board | Synopsis


class Turn(Struct, frozen=True):
    """A place in the order of play."""

    front: Front
    acting: bool = False
    done: bool = False


class Track(Struct, frozen=True):
    """A scene's sound. It is read by its key, as a picture is. `volume` is from 0 to 100."""

    key: str
    name: str = ""
    volume: int = 70
