"""`vtt odds`."""

from argparse import ArgumentParser

from vtt.games import GAMES
from vtt.games.angoli import odds_command as angoli
from vtt.games.newreality import odds_command as newreality
from vtt.platform.i18n import _


def add_arguments(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="SYSTEM", required=True)
    for game, odds in zip(GAMES.values(), (angoli, newreality), strict=True):
        command = commands.add_parser(game.id, help=game.name)
        odds.add_arguments(command)
        command.add_argument("--json", action="store_true", help=_("as JSON"))
