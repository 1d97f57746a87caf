"""The command line's names and flags, which are a contract."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from vtt.cli import campaigns
from vtt.games import FIRST_GAME, GAMES
from vtt.platform.i18n import _

COMMANDS = ("demo", "log", "journal", "verify", "cards", "adventure", "odds", "simulate")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    first = next((word for word in argv if not word.startswith("-")), None)
    asks_help = first is None and ("-h" in argv or "--help" in argv)
    return (_commands(first) if first in COMMANDS or asks_help else _window()).parse_args(argv)


def _free_place(text: str) -> tuple[str, int]:
    """Tried at once, so that no campaign is made or opened for nothing. Raises `UserError`."""
    from vtt.web.addresses import listen, parse_place

    listen(*(place := parse_place(text))).close()
    return place


def _window_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", action="store_true", help=_("also open the players’ window"))
    parser.add_argument(
        "--phones",
        type=_free_place,
        metavar="ADDRESS:PORT",
        help=_("also open the table to phones there, and print the joining address"),
    )


def _window() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("vtt", description=_("Open a campaign, or the home screen."))
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
    _window_flags(parser)
    parser.set_defaults(run=campaigns.play, opens_window=True)
    return parser


def _commands(asked: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "vtt",
        usage="vtt [FILE] [--players] [--phones ADDRESS:PORT]\n       vtt COMMAND ...",
        description=_("Gettone, a virtual tabletop. Without a command it opens FILE, or the home screen."),
    )
    commands = parser.add_subparsers(prog="vtt", metavar="COMMAND", required=True)

    demo = commands.add_parser("demo", help=_("create a sample campaign and open its fight"))
    demo.add_argument("--system", choices=GAMES, default=FIRST_GAME, help=_("the game"))
    demo.add_argument("--seed", type=int, metavar="N", help=_("the same seed deals the same cards"))
    demo.add_argument("--file", type=Path, metavar="FILE", help=_("where to create the campaign"))
    _window_flags(demo)
    demo.set_defaults(run=campaigns.demo, opens_window=True)

    if asked == "demo":
        # The others import much that a window should not wait for.
        return parser

    from vtt.cli import adventure, journal, odds, simulate

    log = commands.add_parser("log", help=_("print a campaign’s log"))
    log.add_argument("file", type=Path, metavar="FILE")
    log.add_argument("--players", action="store_true", help=_("only what the players may read"))
    log.add_argument("--json", action="store_true", help=_("one JSON object a line"))
    log.set_defaults(run=campaigns.log)

    journal.add_arguments(commands.add_parser("journal", help=_("export a campaign’s journal")))

    verify = commands.add_parser("verify", help=_("check that a campaign is whole, changing nothing"))
    verify.add_argument("file", type=Path, metavar="FILE")
    verify.set_defaults(run=campaigns.verify)

    _card_commands(commands.add_parser("cards", help=_("list, render, import, export and print cards")))
    adventure.add_arguments(commands.add_parser("adventure", help=_("deal a case into a pack")))
    odds.add_arguments(commands.add_parser("odds", help=_("the exact chance of an attack")))
    simulate.add_arguments(commands.add_parser("simulate", help=_("play a fight many times over")))
    return parser


def _card_commands(parser: argparse.ArgumentParser) -> None:
    from vtt.cli import cards, exporting, importing, printing

    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    listing = commands.add_parser("list", help=_("list the cards of every pack"))
    listing.add_argument("--system", choices=GAMES, help=_("only this game"))
    listing.add_argument("--pack", help=_("only this pack"))
    listing.add_argument("--json", action="store_true", help=_("a JSON list with every field"))
    listing.set_defaults(run=cards.list_cards)

    check = commands.add_parser("check", help=_("list every problem in a pack"))
    check.add_argument("pack", metavar="PACK")
    check.set_defaults(run=cards.check)

    render = commands.add_parser("render", help=_("save one side of a card as a picture"))
    render.add_argument("pack", metavar="PACK")
    render.add_argument("name", metavar="NAME")
    render.add_argument("--side", choices=("front", "back"), default="front")
    render.add_argument("-o", "--output", type=Path, metavar="FILE.png", required=True)
    render.set_defaults(run=cards.render)

    table = commands.add_parser("import", help=_("import a table, a map or a pack archive"))
    table.add_argument("file", type=Path, metavar="FILE")
    table.add_argument("--system", choices=GAMES, required=True, help=_("the game"))
    table.add_argument("--pack", required=True, help=_("a pack of yours, which is made if it is new"))
    table.add_argument("--kind", help=_("for rows that do not give theirs; creature unless told"))
    table.add_argument("--sheet", help=_("which sheet of a workbook to read"))
    table.add_argument(
        "--map", action="append", default=[], metavar="COLUMN=FIELD", help=_("the field that a column fills")
    )
    table.add_argument("--replace", action="store_true", help=_("replace your own edits too"))
    table.add_argument("--dry-run", action="store_true", help=_("report, and change nothing"))
    table.set_defaults(run=importing.import_cards)

    printing.add_arguments(commands.add_parser("print", help=_("save print-and-play sheets as a PDF")))

    export = commands.add_parser("export", help=_("save a pack as .csv, .xlsx, or .zip with its pictures"))
    export.add_argument("pack", metavar="PACK")
    export.add_argument("-o", "--output", type=Path, metavar="FILE", required=True)
    export.set_defaults(run=exporting.export)
