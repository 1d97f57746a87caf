"""Where data and caches go, and how what version 0.1 kept in AppData on Windows is brought along."""

import json
import shutil
import subprocess
import sys

import platformdirs
import pytest

from tests.support.campaigns import played_file
from vtt.campaign.files.catalogue import list_campaigns
from vtt.cli import main
from vtt.platform import resources
from vtt.platform.settings import load_settings
from vtt.storage.relocation import bring_data_along

HOLDER = """
import pathlib, sys
from vtt.storage.locks import locked
with locked(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


class Profile:
    """A Windows user's folders."""

    def __init__(self, home):
        local = home / "AppData" / "Local"
        self.plain, self.new = local / "gettone", home / "Saved Games" / "Gettone"
        python = local / "Packages" / "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
        self.store = python / "LocalCache" / "Local" / "gettone"


@pytest.fixture
def profile(tmp_path, monkeypatch):
    made = Profile(tmp_path.resolve())
    monkeypatch.delenv("VTT_DATA_DIR")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path.resolve()))
    monkeypatch.setattr(resources, "_ON_WINDOWS", True)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: made.plain)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: made.plain / "Cache")
    return made


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def contents(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


def test_a_new_user_gets_a_folder_outside_appdata_whatever_was_cached(profile):
    write(resources.cache_dir() / "one.table", "")
    assert resources.data_dir() == profile.new


def test_the_cache_is_apart_from_the_data_unless_a_folder_is_chosen(data_dir, monkeypatch):
    assert resources.cache_dir() == data_dir / "cache"
    monkeypatch.delenv("VTT_DATA_DIR")
    assert resources.cache_dir() == platformdirs.user_cache_path("gettone", appauthor=False)


def test_campaigns_outlive_the_store_python_that_held_them(profile, tmp_path):
    ours = played_file(profile.store / "campaigns" / "Città.gettone")
    elsewhere = played_file(tmp_path.resolve() / "elsewhere.gettone")
    write(profile.store / "settings.json", json.dumps({"recent": [str(ours), str(elsewhere)], "muted": True}))
    for name in ("packs/mine/pack.toml", "packs/.deleted/old/pack.toml", "backups/a-b/origin.txt", "bin/c/d"):
        write(profile.store / name, "")
    before = contents(profile.store)

    main(["log", str(elsewhere)])
    assert {name: contents(profile.store)[name] for name in before} == before
    assert contents(profile.new).keys() >= before.keys()
    assert [one.path for one in list_campaigns()] == [profile.new / "campaigns" / ours.name, elsewhere]
    shutil.rmtree(profile.store)
    assert [one.readable for one in list_campaigns()] == [True, True]
    assert load_settings().muted


def test_two_folders_are_joined_and_nothing_is_overwritten_or_doubled(profile):
    for folder, text in ((profile.plain, "one"), (profile.store, "two")):
        for name in ("campaigns/a.gettone", "campaigns/a.gettone-journal", "packs/p/cards.toml"):
            write(folder / name, text)
        for name in ("campaigns/same.gettone", "packs/p/pack.toml", "packs/same/pack.toml"):
            write(folder / name, "same")
    write(profile.plain / "settings.json", "damaged")
    bring_data_along()
    found = contents(profile.new)
    del found["settings.json"]
    assert found == {
        **dict.fromkeys(("campaigns/a.gettone", "campaigns/a.gettone-journal", "packs/p/cards.toml"), b"one"),
        **dict.fromkeys(("campaigns/a (2).gettone", "campaigns/a (2).gettone-journal"), b"two"),
        "packs/p (2)/cards.toml": b"two",
        **dict.fromkeys(("packs/p/pack.toml", "packs/p (2)/pack.toml", "packs/same/pack.toml"), b"same"),
        "campaigns/same.gettone": b"same",
    }


def test_a_deleted_campaign_does_not_come_back(profile):
    write(profile.plain / "campaigns" / "a.gettone", "one")
    bring_data_along()
    (profile.new / "campaigns" / "a.gettone").unlink()
    bring_data_along()
    assert list_campaigns() == []


def test_while_a_campaign_is_being_played_the_old_folder_stays_in_use(profile):
    file = played_file(profile.plain / "campaigns" / "a.gettone")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, file], **pipes) as other:
        assert other.stdout.readline()
        bring_data_along()
    assert (resources.data_dir(), list(profile.new.parent.iterdir())) == (profile.plain, [])
    bring_data_along()
    assert [one.path for one in list_campaigns()] == [profile.new / "campaigns" / "a.gettone"]


def test_a_chosen_folder_brings_nothing_along(profile, data_dir, monkeypatch):
    write(profile.plain / "campaigns" / "a.gettone", "one")
    monkeypatch.setenv("VTT_DATA_DIR", str(data_dir))
    bring_data_along()
    assert (resources.data_dir(), profile.new.exists()) == (data_dir, False)
