"""`vtt journal`: a campaign's story as a PDF, as Markdown, or as a folder for Obsidian."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from vtt.platform.i18n import _
from vtt.qt import load_qt


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    where = _("a .pdf, a .md, or else a new folder for Obsidian")
    parser.add_argument("-o", "--output", type=Path, metavar="PATH", required=True, help=where)
    parser.add_argument("--full", action="store_true", help=_("with secrets and private entries"))
    parser.add_argument("--blows", action="store_true", help=_("tell the fights blow by blow"))
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4")
    parser.set_defaults(run=_export)


def _print(*what: Any) -> None:
    load_qt()
    from vtt.qt.pages.journal.pdf import print_chronicle

    print_chronicle(*what)


def _export(arguments: Namespace) -> int:
    from vtt.campaign.journal.saving import Form, Order, export

    forms: dict[str, Form] = {".pdf": arguments.paper, ".md": "md"}
    form = forms.get(arguments.output.suffix.lower(), "obsidian")
    export(Order(arguments.file, arguments.output, form, not arguments.full, arguments.blows), _print)
    return 0
