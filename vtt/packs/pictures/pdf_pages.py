"""A PDF's pages as pictures. PDFium is not thread-safe, even across documents, so one lock guards it."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from vtt.engine.errors import UserError
from vtt.packs.card_files import unopened
from vtt.packs.pictures.portraits import LONGEST_SCENE, encoded
from vtt.platform.i18n import _

MOST_MEGABYTES, MOST_PAGES = 300, 1000

_pdfium = threading.Lock()


@contextmanager
def _opened(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    """All is closed under the lock, since the garbage collector would do it from any thread."""
    try:
        if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
            raise UserError(
                _("{file} is larger than {limit} MB.").format(file=path.name, limit=MOST_MEGABYTES)
            )
        with _pdfium, closing(pypdfium2.PdfDocument(path)) as document:
            yield document
    except (OSError, pypdfium2.PdfiumError) as error:
        if getattr(error, "err_code", None) in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            reason = _("it is encrypted; save a copy without a password")
        else:
            reason = getattr(error, "strerror", None) or _("it is not a PDF, or it is damaged")
        raise unopened(path.name, reason) from None


def page_count(path: Path) -> int:
    with _opened(path) as document:
        if len(document) > MOST_PAGES:
            raise UserError(_("{file} has more than {limit} pages.").format(file=path.name, limit=MOST_PAGES))
        return len(document)


def page_picture(path: Path, index: int, longest: int = LONGEST_SCENE) -> bytes:
    with _opened(path) as document, closing(document[index]) as page:
        # PDFium rounds up.
        scale = (longest - 0.5) / max(page.get_size())
        with closing(page.render(scale=scale)) as bitmap:
            picture = bitmap.to_pil().convert("RGB")
    return encoded(picture)
