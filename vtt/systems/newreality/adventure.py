"""Playing an adventure's scenes with this game's checks and fights."""

from vtt.core.commands import Handlers, Perform
from vtt.systems.newreality.play import Play


def handlers(perform: Perform) -> Handlers:
    return {}


def follow(play: Play) -> None:
    """After every command."""
