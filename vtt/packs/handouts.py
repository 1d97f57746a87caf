"""A handout's text, from a file."""

from pathlib import Path

from vtt.engine.errors import UserError
from vtt.packs.card_files import decode, unopened
from vtt.platform.i18n import _

TEXT_SUFFIXES = (".txt", ".md")
# A longer text could not be read from across a room.
MOST_LETTERS = 4000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            # No encoding takes more than four bytes a letter.
            data = file.read(4 * MOST_LETTERS + 1)
        if len(data) > 4 * MOST_LETTERS or len(text := decode(data).strip() if data else "") > MOST_LETTERS:
            raise UserError(_("it is longer than {limit} characters").format(limit=MOST_LETTERS))
        if not text:
            raise UserError(_("it is empty"))
    except (OSError, UserError) as error:
        raise unopened(path.name, error) from None
    return text
