"""The readers' patterns are slow to compile, so start-up leaves them for the first paste."""

from vtt.games.newreality.model.commands import Paste
from vtt.games.newreality.rules.play import Play


def paste(play: Play, command: Paste) -> None:
    from vtt.games.newreality.chat.paste import paste

    paste(play, command)
