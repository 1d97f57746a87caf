"""`vtt odds`."""

from argparse import ArgumentParser

from vtt.games import GAMES
from vtt.platform.i18n import _


def add_arguments(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="SYSTEM", required=True)
    for game in GAMES.values():
        if game.odds:
            command = commands.add_parser(game.id, help=game.name)
            game.odds(command)
            command.add_argument("--json", action="store_true", help=_("as JSON"))
