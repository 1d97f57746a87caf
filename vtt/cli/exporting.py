"""The `vtt cards export` command."""

from argparse import Namespace

from vtt.cli.problems import warn
from vtt.engine.errors import UserError
from vtt.packs.archives import export_pack
from vtt.packs.library import Library
from vtt.platform.i18n import _


def export(arguments: Namespace) -> int:
    suffix = arguments.output.suffix.lower()
    if suffix not in (".zip", ".csv", ".xlsx"):
        raise UserError(_("{file} must end in .csv, .xlsx or .zip.").format(file=arguments.output))
    library = Library()
    entries = library.in_pack(arguments.pack)
    if not entries:
        raise UserError(_("The pack “{pack}” has no cards.").format(pack=arguments.pack))
    pack = entries[0].pack
    warn(*(problem for problem in library.problems if problem.file.parent.name == pack.id))
    if lacking := export_pack(library, pack, arguments.output, _separator):
        print(lacking)
    return 0


def _separator() -> str:
    """A zip is made without loading Qt."""
    from vtt.qt.models.separator import csv_separator

    return csv_separator()
