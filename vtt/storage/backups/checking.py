"""What is done to a copy of a campaign before it takes its name."""

import sqlite3
from contextlib import closing
from pathlib import Path

from vtt.storage.backups.copies import blaming
from vtt.storage.steps import StepStore, title_page


def check(draft: Path, source: Path) -> None:
    """Whatever is wrong with the copy is said of its source."""
    with blaming(source, draft), closing(StepStore(draft, writable=False)) as store:
        store.check_pages()
        store.check_contents()
        store.state(store.head)


def retitle(draft: Path, name: str) -> None:
    """In whatever format the draft is: opening it as a campaign would migrate it and back it up."""
    with closing(sqlite3.connect(draft)) as copy, copy:
        page = title_page(name, *copy.execute("SELECT system, head FROM campaign").fetchone())
        copy.execute("UPDATE campaign SET name = ?, system = ?, head = ?, checksum = ?", page)
