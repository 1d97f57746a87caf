"""Exporting the journal of a campaign's file, which may be open for play meanwhile."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.dossiers import dossiers_of
from vtt.campaign.journal.export import Chronicle, chronicle_of
from vtt.campaign.journal.markdown import write_markdown
from vtt.campaign.journal.picture_files import Read, Report
from vtt.campaign.journal.vault import write_vault
from vtt.packs.library import Library

Form = Literal["a4", "letter", "md", "obsidian"]


class Order(Struct, frozen=True):
    campaign: Path
    target: Path
    form: Form
    public: bool = True
    blows: bool = False


# Given the chronicle, its game's id and the way to its pictures. Only the window's toolkit can set a PDF.
Printer = Callable[[Order, Chronicle, str, Read, Report], None]


def export(order: Order, printer: Printer, report: Report = lambda _share: None) -> None:
    with Campaign(order.campaign, writable=False) as campaign:
        chronicle = chronicle_of(campaign, public=order.public, blows=order.blows)
        if order.form == "md":
            write_markdown(chronicle, order.target, campaign.picture, report)
        elif order.form == "obsidian":
            dossiers = dossiers_of(campaign, Library(), chronicle, public=order.public)
            write_vault(chronicle, dossiers, order.target, campaign.picture, report)
        else:
            printer(order, chronicle, campaign.game.id, campaign.picture, report)
