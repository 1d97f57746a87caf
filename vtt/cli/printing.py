"""`vtt cards print`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from vtt.cli.problems import checked_library, warn
from vtt.display import DeckCard
from vtt.engine.errors import UserError
from vtt.features.printing import LARGEST_OFFSET, HeroSheet, TwoSided
from vtt.games import GAMES, printables
from vtt.packs.library import Library
from vtt.packs.packs import Entry
from vtt.platform.i18n import _, ngettext


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.pdf", required=True)
    parser.add_argument(
        "--what",
        choices=("cards", "deck", "heroes"),
        default="cards",
        help=_("the pack’s cards, the deck with its Events and Malus Verbis, or hero sheets"),
    )
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4")
    parser.add_argument(
        "--flip", choices=("long", "short"), default="long", help=_("the edge that the printer flips on")
    )
    for axis, meaning in (("x", _("move the backs to the right")), ("y", _("move the backs down"))):
        parser.add_argument(f"--offset-{axis}", type=_offset, default=0.0, metavar="MM", help=meaning)
    parser.add_argument("--save-ink", action="store_true", help=_("white grounds and outlines"))
    parser.set_defaults(run=print_pack)


def _offset(typed: str) -> float:
    try:
        if abs(value := float(typed.replace(",", ".").replace("−", "-"))) <= LARGEST_OFFSET:
            return value
    except ValueError:
        pass
    message = _("“{value}” is not a number of millimetres from −{limit} to {limit}")
    raise ArgumentTypeError(message.format(value=typed, limit=LARGEST_OFFSET))


def _chosen(
    library: Library, entries: list[Entry], arguments: Namespace
) -> Sequence[TwoSided] | Sequence[DeckCard] | Sequence[HeroSheet]:
    system = entries[0].pack.system
    cards = [entry.card for entry in entries if entry.pack.system == system]
    if arguments.what == "deck":
        # A pack may rewrite only a few cards: the others keep the library's text.
        if deck := printables.deck(system, [*library.cards(system), *cards]):
            return deck
        raise UserError(_("{game} is played without a deck.").format(game=GAMES[system].name))
    if arguments.what == "heroes":
        if sheets := printables.hero_sheets(system, cards):
            return sheets
        raise UserError(_("The pack “{pack}” has no heroes.").format(pack=arguments.pack))
    return printables.two_sided(system, cards)


def print_pack(arguments: Namespace) -> int:
    library, path = checked_library(), arguments.output
    entries = library.in_pack(arguments.pack)
    if not entries or not (things := _chosen(library, entries, arguments)):
        raise UserError(_("The pack “{pack}” has no cards to print.").format(pack=arguments.pack))

    from vtt.qt.export import save_pdf
    from vtt.qt.print.layout import Options
    from vtt.qt.print.pages import Printout

    options = Options(
        arguments.paper, arguments.flip, arguments.offset_x, arguments.offset_y, arguments.save_ink
    )
    printout = Printout(things, entries[0].pack.system, options, library.pictures.read)
    save_pdf(printout, path)
    if cut := printout.what_is_cut():
        warn(cut)
    done = ngettext("{file} has {n} page.", "{file} has {n} pages.", printout.page_count)
    print(done.format(file=path, n=printout.page_count), _("Print at actual size, not fitted to the page."))
    return 0
