"""The `vtt cards export` command."""

import sys
from argparse import Namespace

from vtt.engine.errors import UserError
from vtt.packs.archives import export_archive, left_out_of_table
from vtt.packs.library import Library
from vtt.packs.spreadsheets.export import export_table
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
    for problem in library.problems:
        if problem.file.parent.name == pack.id:
            print(f"vtt: {problem}", file=sys.stderr)
    if suffix == ".zip":
        export_archive(library, pack, arguments.output)
    else:
        from vtt.qt.models.separator import csv_separator

        export_table(library, pack, arguments.output, csv_separator())
        if lacking := left_out_of_table(library, pack):
            print(lacking)
    return 0
