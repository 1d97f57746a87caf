"""Play without a master."""

from msgspec.structs import replace

from vtt.core.commands import Handlers, Perform
from vtt.core.solo import SetSolo
from vtt.systems.newreality.play import Play


def handlers(perform: Perform) -> Handlers:
    return {
        SetSolo: lambda play, command: setattr(
            play.state, "solo", replace(play.state.solo, options=command.options)
        )
    }


def keep_records(play: Play) -> None:
    """After every command."""
