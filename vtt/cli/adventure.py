"""The `vtt adventure` commands."""

from argparse import ArgumentParser, Namespace

from vtt.cli.problems import warn
from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.packs.dealing import Dealer
from vtt.packs.library import Library
from vtt.packs.user_packs import own_pack
from vtt.platform.i18n import _, localise


def add_arguments(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    new = commands.add_parser("new", help=_("deal a case, and save it as an adventure"))
    new.add_argument("--system", choices=GAMES, required=True, help=_("the game"))
    new.add_argument("--pack", required=True, help=_("a pack of yours, which is made if it is new"))
    new.add_argument("--seed", type=int, metavar="N", help=_("the same seed deals the same case"))
    new.add_argument("--master", action="store_true", help=_("as a scenario for a master to run"))
    new.set_defaults(run=deal)


def deal(arguments: Namespace) -> int:
    library = Library()
    pack, dealer = own_pack(library, arguments.pack, arguments.system), Dealer(library, arguments.system)
    warn(*dealer.problems)
    seed = dealer.next_seed() if arguments.seed is None else arguments.seed
    draft = dealer.keep(dealer.script(seed, master=arguments.master), pack)
    if draft.publish() is None:
        raise UserError("\n".join(flaw.problem for flaw in draft.flaws()))
    told = _("“{name}” is saved in the pack “{pack}”, from the seed {seed}.")
    print(told.format(name=localise(draft.script.name), pack=localise(pack.name), seed=seed))
    return 0
