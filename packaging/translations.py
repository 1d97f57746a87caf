"""Bring the Italian catalogue up to date with the source, and compile it.

python packaging/translations.py
"""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "assets" / "locale" / "it" / "LC_MESSAGES" / "gettone.po"


def source_messages() -> Catalog:
    found = Catalog()
    for file in (*sorted(ROOT.glob("vtt/**/*.py")), ROOT / "packaging" / "run.py"):
        for _line, message, _comments, _context in extract_from_file("python", file):
            found.add(message, locations=[(file.relative_to(ROOT).as_posix(), 0)])
    return found


def italian() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return read_po(file, locale="it")


def compiled(catalogue: Catalog) -> bytes:
    data = io.BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def main() -> None:
    catalogue = italian()
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    CATALOGUE.with_suffix(".mo").write_bytes(compiled(italian()))
    missing = sum(not all(m.string) if isinstance(m.string, tuple) else not m.string for m in italian())
    print(f"{len(catalogue)} messages, {missing} untranslated")


if __name__ == "__main__":
    main()
