"""What `-o` writes, and what it must not replace."""

import os
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

from tests.support.packs import write_pack
from vtt.campaign.files.catalogue import create_sample
from vtt.cli import main
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.storage.backups import taking

RAT = '[[creature]]\nname = "Rat"\ndescription = "Grey; small, and quick"\n'
COMMANDS = {
    ".pdf": ["print", "Mine"],
    ".png": ["render", "Mine", "Rat"],
    ".zip": ["export", "Mine"],
    ".csv": ["export", "Mine"],
    ".xlsx": ["export", "Mine"],
}


def run(suffix, output):
    return main(["cards", *COMMANDS[suffix], "-o", str(output)])


@pytest.mark.parametrize("suffix", COMMANDS)
def test_no_command_replaces_a_campaign_a_backup_or_a_file_of_a_pack(qapp, tmp_path, capsys, suffix):
    pack = write_pack(resources.user_packs_dir(), RAT)
    (pack / f"art{suffix}").write_bytes(b"mine")
    with create_sample(GAMES["angoli"], Library(), tmp_path / "ours.gettone") as campaign:
        taking.take(campaign.path, "session")
    shutil.copyfile(campaign.path, tmp_path / f"renamed{suffix}")
    (tmp_path / "damaged.gettone").write_bytes(b"not whole")
    precious = [
        campaign.path,
        taking.of(campaign.path)[0].path,
        tmp_path / "damaged.gettone",
        tmp_path / f"renamed{suffix}",
        pack / "cards.toml",
        pack / f"art{suffix}",
        write_pack(tmp_path / "elsewhere", RAT) / "pack.toml",
    ]
    for file in precious:
        before = file.read_bytes()
        assert (run(suffix, file), file.read_bytes()) == (1, before)
        assert file.name in capsys.readouterr().err


@pytest.mark.parametrize("suffix", COMMANDS)
def test_an_earlier_export_is_replaced(qapp, tmp_path, suffix):
    write_pack(resources.user_packs_dir(), RAT)
    (output := tmp_path / f"out{suffix}").write_bytes(b"old")
    assert run(suffix, output) == 0
    assert len(output.read_bytes()) > 100


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the environment set the locale")
@pytest.mark.parametrize(("locale", "start"), [("it_IT.UTF-8", "kind;name;"), ("en_GB.UTF-8", "kind,name,")])
def test_a_csv_is_divided_as_the_locale_expects_and_imports_back(tmp_path, locale, start):
    write_pack(resources.user_packs_dir(), RAT)
    command = [sys.executable, "-m", "vtt", "cards", "export", "Mine", "-o", tmp_path / "out.csv"]
    subprocess.run(command, env=os.environ | {"LC_ALL": locale}, check=True)
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig").startswith(start)
    assert main(["cards", "import", str(tmp_path / "out.csv"), "--system=angoli", "--pack=Copy"]) == 0
    copy, original = (replace(entry.card, id="") for entry in Library().entries if entry.pack.own)
    assert copy == original
