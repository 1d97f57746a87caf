import os
import tomllib

import pytest
from msgspec.structs import replace

from tests.support.packs import write_pack
from vtt.packs import user_packs
from vtt.packs.card_files import read_tables
from vtt.packs.library import Library
from vtt.platform import resources

CARDS = "".join(f'[[creature]]\nname = "One of many {number}"\n\n' for number in range(50))


def test_saving_a_card_parses_no_other(monkeypatch):
    write_pack(resources.user_packs_dir(), CARDS)
    library, loads, parsed = Library([resources.user_packs_dir()]), tomllib.loads, []
    entry = library.entries[7]
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(text) or loads(text))
    user_packs.save_cards(library, entry.pack, [replace(entry.card, hit_points=33)])
    assert [one.card.hit_points for one in library.entries[6:9]] == [6, 33, 6]
    assert not any("many 8" in text for text in parsed)


def test_a_pack_is_read_again_only_if_it_has_changed():
    folder = write_pack(resources.user_packs_dir(), CARDS + 'picture = "late.png"')
    library, status = Library([resources.user_packs_dir()]), (folder / "cards.toml").stat()
    assert (len(library.problems), library.reload(folder), library.revision) == (1, False, 0)
    (folder / "late.png").write_bytes(b"")
    assert (library.reload(folder), library.problems) == (True, [])
    write_pack(folder.parent, CARDS.replace("One", "Two") + 'picture = "late.png"')
    os.utime(folder / "cards.toml", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert (library.reload(folder), library.entries[0].card.name) == (True, "Two of many 0")


@pytest.mark.parametrize(
    "text",
    [
        '[[creature]]\nname = """A\n[[item]]\nname = "B"\n"""\n',
        '[[adventure]]\nname = "A"\n[[item]]\nname = "B"\n[[adventure.scenes]]\nid = "s"\n',
        'title = "A"\n[[item]]\nname = "B"\n',
        '[item]\nname = "B"\n[[creature]]\nname = "A"\nborn = 1890-01-01\n',
        '[[item]]\nname = "A"\n[[creature]]\nname = "B"\n[[item]]\nname = "C"\n[item.more]\nx = 1\n',
    ],
)
def test_a_file_means_what_it_means_as_a_whole(tmp_path, text):
    (tmp_path / "cards.toml").write_text(text, encoding="utf-8")
    assert list(read_tables(tmp_path / "cards.toml")) == [tomllib.loads(text)]
