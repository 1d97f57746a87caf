"""Bring the Italian catalogue up to date with the source, and compile it.

python packaging/translations.py
"""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "assets" / "locale" / "it" / "LC_MESSAGES" / "gettone.po"
# How many leading arguments of each function are messages.
_MARKERS = {"_": 1, "N_": 1, "ngettext": 2}


def _messages_in(file: Path) -> Iterator[str | tuple[str, ...]]:
    """Babel's own extractor misses calls inside f-strings on Python 3.11."""
    calls = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        arguments = call.args[: _MARKERS.get(call.func.id, 0)] if isinstance(call.func, ast.Name) else []
        if texts := [str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)]:
            yield texts[0] if len(texts) == 1 else tuple(texts)


def source_messages() -> Catalog:
    found = Catalog()
    for file in (*sorted(ROOT.glob("vtt/**/*.py")), ROOT / "packaging" / "run.py"):
        for message in _messages_in(file):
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
