"""Reading the file of a handout off the interface thread: a picture, a page of a PDF, or a text."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.packs.handouts import TEXT_SUFFIXES, read_text
from vtt.packs.picture_folders import SUFFIXES
from vtt.packs.pictures.store import PictureShelf
from vtt.platform.i18n import _
from vtt.qt.widgets.choosers import ask_for_file, file_filter
from vtt.qt.widgets.jobs import Job

DOCUMENT_SUFFIXES = (".pdf", *TEXT_SUFFIXES)

# Given a picture's key and a text, of which one is empty.
Taker = Callable[[str, str], object]


def ask_for_handout(parent: QWidget, chosen: Callable[[Path], object]) -> None:
    pattern = file_filter(_("Pictures, PDFs and texts"), *SUFFIXES, *DOCUMENT_SUFFIXES)
    ask_for_file(parent, _("Handout"), pattern, chosen)


def read_handout(parent: QWidget, job: Job, shelf: PictureShelf, path: Path, take: Taker) -> None:
    # Pillow and PDFium are not needed until now, so they stay off the start-up path.
    from vtt.packs.pictures.pdf_pages import page_count, page_picture  # noqa: PLC0415
    from vtt.packs.pictures.portraits import import_portrait, longest_for
    from vtt.qt.widgets.pictures.page_picker import PagePicker  # noqa: PLC0415

    def take_picture(data: bytes) -> None:
        take(shelf.add(data), "")

    def take_page(index: int) -> None:
        job.queue(partial(page_picture, path, index), take_picture)

    def choose_page(count: int) -> None:
        if count == 1:
            take_page(0)
        else:
            PagePicker(parent, path, count, take_page)

    if path.suffix.lower() == ".pdf":
        job.queue(partial(page_count, path), choose_page)
    elif path.suffix.lower() in TEXT_SUFFIXES:
        job.queue(partial(read_text, path), partial(take, ""))
    else:
        job.queue(partial(import_portrait, path, longest=longest_for("handout")), take_picture)
