"""Bytes become text, and text becomes cells, or the cause is named."""

import subprocess
import sys

import pytest

from tests.support.packs import write_pack
from vtt.engine.errors import UserError
from vtt.packs.card_files import decode
from vtt.packs.library import Library
from vtt.packs.spreadsheets.sources import read_tables
from vtt.platform import resources

TEXT = "Nome;Descrizione\nEntità della caldaia;Perché è così, più in là\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"])
def test_every_usual_encoding_gives_the_same_text(encoding):
    assert decode(TEXT.replace("\n", "\r").encode(encoding)) == TEXT


def test_a_card_file_that_is_not_text_is_named_and_the_others_load(tmp_path):
    pack = write_pack(tmp_path, '[[creature]]\nname = "Rat"')
    (pack / "odd.toml").write_bytes(bytes(range(256)))
    library = Library([tmp_path])
    assert [(one.file.name, "not text" in one.reason) for one in library.problems] == [("odd.toml", True)]
    assert len(library.entries) == 1


@pytest.mark.parametrize("row", ['"Tre,1', '"Tre" grandi,1', '"Tre,1\n"Quattro",2'])
def test_a_stray_quotation_mark_is_refused_with_its_row(row):
    with pytest.raises(UserError, match="quotation mark in row 4"):
        read_tables(f'Nome,PF\n"Uno\nsolo",1\n\n{row}\nRatto,2')


def test_shipped_packs_and_files_already_parsed_need_no_detection():
    code = (
        "import sys; from vtt.packs.library import Library\n"
        "assert Library(keep_copies=True).entries; print('chardet' in sys.modules)"
    )

    def detects():
        return subprocess.check_output([sys.executable, "-c", code], text=True).strip()

    assert detects() == "False"
    write_pack(resources.user_packs_dir(), '[[creature]]\nname = "Entità"')
    assert [detects(), detects()] == ["True", "False"]
