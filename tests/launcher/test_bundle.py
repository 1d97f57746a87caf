"""The parts of the bundle that need no PyInstaller: its Linux installer, icons and licences."""

import importlib
import os
import re
import shutil
import subprocess
import sys
from configparser import ConfigParser
from importlib import metadata
from pathlib import Path
from types import ModuleType
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.support.campaigns import played_file

RECIPES = Path(__file__).resolve().parents[2] / "packaging" / "bundle"


def recipe(name: str, monkeypatch: pytest.MonkeyPatch) -> ModuleType:
    monkeypatch.syspath_prepend(RECIPES)
    return importlib.import_module(name)


class User:
    """With an unpacked archive in which only the two programs are stand-ins."""

    def __init__(self, folder: Path) -> None:
        self.home, self.archive = folder / "Niccolò’s home", folder / "Gettone"
        self.share = self.home / ".local" / "share"
        self.program = self.home / ".local" / "lib" / "gettone"
        self.command = self.home / ".local" / "bin" / "vtt"
        self.home.mkdir()
        shutil.copytree(RECIPES / "linux", desktop := self.archive / "_internal" / "desktop")
        (desktop / "install.sh").rename(self.archive / "install.sh")
        for file in (
            desktop / "gettone.png",
            desktop / "gettone.svg",
            *map(self.archive.joinpath, ("gettone", "vtt")),
        ):
            file.touch(0o755)

    def run(self, folder: Path, *arguments: str, language: str = "en") -> subprocess.CompletedProcess[str]:
        environment = {"HOME": str(self.home), "PATH": os.environ["PATH"], "LANG": language}
        command = ["sh", folder / "install.sh", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    def traces(self) -> list[Path]:
        return [file for file in self.home.rglob("*") if "gettone" in file.name or file.name == "vtt"]


@pytest.fixture
def user(tmp_path: Path) -> User:
    if sys.platform != "linux":
        pytest.skip("the installer is for Linux")
    return User(tmp_path)


def test_installing_gives_a_menu_entry_that_outlives_the_archive(user: User) -> None:
    assert "nel menu" in user.run(user.archive, language="it_IT.UTF-8").stdout
    shutil.rmtree(user.archive)
    entry = ConfigParser(interpolation=None)
    entry.read(user.share / "applications" / "gettone.desktop", encoding="utf-8")
    assert entry["Desktop Entry"]["Exec"] == f'"{user.program}/gettone" %f'
    mime = ElementTree.parse(user.share / "mime" / "packages" / "gettone.xml").getroot()[0]
    assert entry["Desktop Entry"]["MimeType"] == f"{mime.get('type')};"
    assert user.command.resolve(strict=True) == user.program / "vtt"


def test_installing_again_replaces_the_old_version_even_from_itself(user: User) -> None:
    user.run(user.archive)
    (user.program / "old").touch()
    assert (user.run(user.archive).returncode, user.run(user.program).returncode) == (0, 0)
    assert {file.name for file in user.program.iterdir()} == {file.name for file in user.archive.iterdir()}


def test_uninstalling_leaves_only_the_campaigns(user: User) -> None:
    campaign = played_file(user.share / "gettone" / "campaigns" / "ours.gettone")
    before = user.traces()
    user.run(user.archive)
    assert user.run(user.program, "--uninstall").returncode == 0
    assert user.traces() == before
    assert campaign in before


def test_another_programs_vtt_is_left_alone(user: User) -> None:
    user.command.parent.mkdir(parents=True)
    user.command.write_text("theirs")
    user.run(user.archive)
    user.run(user.archive, "--uninstall")
    assert user.command.read_text() == "theirs"


def test_the_script_alone_or_a_wrong_flag_installs_nothing(user: User) -> None:
    assert "Usage" in user.run(user.archive, "--remove").stderr
    assert "Unpack the whole archive" in user.run(RECIPES / "linux").stderr
    assert user.traces() == []


def test_the_file_types_magic_is_in_a_real_campaign(tmp_path: Path) -> None:
    start = played_file(tmp_path / "one.gettone").read_bytes()[:100]
    matches = ElementTree.parse(RECIPES / "linux" / "gettone.xml").findall(".//{*}match")
    assert [start[int(one.get("offset")) :].startswith(one.get("value").encode()) for one in matches] == [
        True
    ] * 2


@pytest.mark.usefixtures("qapp")
def test_each_desktop_gets_its_kind_of_icon(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    recipe("icons", monkeypatch).write_icons(tmp_path)
    for kind in ("png", "ico", "icns"):
        with Image.open(tmp_path / f"gettone.{kind}") as icon:
            alpha = icon.convert("RGBA").getchannel("A")
            assert (icon.format.lower(), alpha.getextrema()) == (kind, (0, 255))


def test_licences_are_read_from_the_packages_or_the_build_stops(monkeypatch: pytest.MonkeyPatch) -> None:
    licences = recipe("licences", monkeypatch)
    assert (
        "SIL OPEN FONT LICENSE"
        in licences.package_licence(metadata.distribution("fontpkg-cinzel"))[1].upper()
    )
    with pytest.raises(SystemExit, match=r"No licence was found for .opt.libunknown\.so"):
        licences.system_licence(Path("/opt/libunknown.so"))


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("objdump"), reason="needs Linux's objdump")
def test_a_library_that_a_package_opens_by_name_goes_in(monkeypatch: pytest.MonkeyPatch) -> None:
    pdfium = "pypdfium2_raw/libpdfium.so"
    source = str(metadata.distribution("pypdfium2").locate_file(pdfium))
    found = [(name, source, "BINARY") for name in (pdfium, "PySide6/Qt/lib/libQt6Qml.so.6", "a.libs/libb.so")]
    assert recipe("contents", monkeypatch).needed_binaries(found) == found[:1]


def test_the_builds_trial_of_a_handout_really_reads_the_pdf(tmp_path: Path) -> None:
    Image.new("RGB", (40, 60)).save(tmp_path / "letter.pdf")
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-")
    trial = (sys.executable, RECIPES / "entry.py", "--try-handout")
    tried = (
        subprocess.run([*trial, tmp_path / name], capture_output=True) for name in ("letter.pdf", "torn.pdf")
    )
    assert [one.returncode for one in tried] == [0, 1]


def test_the_notices_of_the_code_inside_qt_are_copied_in(monkeypatch: pytest.MonkeyPatch) -> None:
    text = recipe("licences", monkeypatch).gather([], RECIPES.parents[1])
    for words in ("Robert Penner", "UNICODE LICENSE V3", "The FreeType Project LICENSE", "Philip Hazel"):
        assert words in text
    newest = max(
        re.findall(r"Essentials==(\d+\.\d+)", (RECIPES.parent / "requirements.txt").read_text("utf-8"))
    )
    assert f"Qt {newest} contains" in text, "run packaging/bundle/qt_notices.py"


@pytest.mark.parametrize(("processor", "allowed"), [("amd64", "x64compatible"), ("arm64", "arm64")])
def test_the_windows_installer_is_for_the_bundles_processor(
    processor: str, allowed: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    values = dict(one[2:].split("=", 1) for one in recipe("build", monkeypatch).installer_values(processor))
    script = (RECIPES / "windows" / "gettone.iss").read_text(encoding="utf-8")
    filled = re.sub(r"\{#(\w+)\}", lambda name: values[name[1]], script)
    assert re.findall(r"^Architectures\w+=(.*)", filled, re.MULTILINE) == [allowed, allowed]
