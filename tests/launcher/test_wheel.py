"""The wheel, installed far from the checkout, paints the same demo as the checkout does."""

import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from PySide6.QtCore import QRect

from tests.support.desktop import LAPTOP, TV, Desktop, wait_for
from vtt.platform.i18n import in_every_language

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs an X server")

ROOT = Path(__file__).resolve().parents[2]
TYPEFACES = ("Cinzel[wght].ttf", "EBGaramond[wght].ttf")


class Installation:
    """A new environment that holds the wheel and what the wheel says it needs, and nothing else."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        subprocess.run(
            [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder], cwd=ROOT, check=True
        )
        venv.create(folder / "env", symlinks=True)
        self.command = folder / "env" / "bin" / "vtt"
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder / "env")}))
        pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
        offline = ("--no-index", "--no-deps")
        # By way of the source archive, as `python -m build` goes.
        source = next(folder.glob("*.tar.gz"))
        build = ("wheel", *offline, "--no-build-isolation", "--no-cache-dir", "--wheel-dir", folder, source)
        subprocess.run([*pip, *build], check=True)
        install = ("--python", folder / "env", "install", *offline, "--no-compile", *folder.glob("*.whl"))
        subprocess.run([*pip, *install], check=True)
        self._lend(metadata.Distribution.at(next(self.packages.glob("gettone-*.dist-info"))))

    def _lend(self, package: metadata.Distribution) -> None:
        """Links to this environment's copies stand in for downloads."""
        for requirement in map(Requirement, package.requires or ()):
            if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
                needed = metadata.distribution(requirement.name)
                for top in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}:
                    if not (self.packages / top).exists():
                        (self.packages / top).symlink_to(needed.locate_file(top))
                self._lend(needed)


@pytest.fixture(scope="module")
def installation(tmp_path_factory: pytest.TempPathFactory) -> Installation:
    return Installation(tmp_path_factory.mktemp("wheel"))


class ItalianDesktop(Desktop):
    def demo(self, *command: object) -> subprocess.Popen[bytes]:
        self._environment |= {"VTT_LANG": "it", "VTT_DATA_DIR": str(self._folder / str(len(self._processes)))}
        self._environment.pop("PYTHONPATH", None)
        return self._spawn(*command, "demo", "--seed", 1, "--players")

    def is_painted(self, box: QRect) -> bool:
        return len(set(self.picture(box)[::97])) > 128


@pytest.fixture
def desktop(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[ItalianDesktop]:
    monkeypatch.chdir(tmp_path)
    made = ItalianDesktop(tmp_path)
    try:
        made.start()
        yield made
        assert "Traceback" not in made.output()
    finally:
        made.stop()


def _files(folder: Path) -> dict[Path, int]:
    found = (file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder): file.stat().st_size for file in found}


def test_the_wheel_carries_every_module_picture_pack_sound_and_translation(
    installation: Installation,
) -> None:
    wanted = _files(ROOT / "vtt")
    for folder in ("assets", "cards"):
        shipped = {name: size for name, size in _files(ROOT / folder).items() if name.parts[0] != "drawings"}
        wanted |= {Path("_data", folder, name): size for name, size in shipped.items()}
    assert _files(installation.packages / "vtt") == wanted


def test_git_ignores_nothing_that_ships() -> None:
    """So an install from git has what the wheel has."""
    ask = ("git", "ls-files", "--others", "--ignored", "--exclude-standard", "vtt", "assets", "cards")
    ignored = subprocess.check_output(ask, cwd=ROOT, text=True).splitlines()
    assert [name for name in ignored if "__pycache__" not in name] == []


def test_the_installed_program_has_what_phones_maps_and_cases_need(installation: Installation) -> None:
    script = """
import vtt.qt.phones.service, vtt.packs.maps.importing, vtt.packs.pictures.pdf_pages
from vtt.cli import main
from vtt.games import GAMES
from vtt.web.pages import Pages
print(Pages("angoli", GAMES["angoli"].theme).page("notice", "en", text="Wait", again=False))
main("adventure new --system angoli --pack Mine --seed 1".split())
"""
    said = subprocess.check_output([installation.command.with_name("python"), "-I", "-c", script], text=True)
    assert "Wait</" in said
    assert "from the seed 1" in said


def test_the_installed_demo_is_the_checkouts_pixel_for_pixel(
    installation: Installation, desktop: ItalianDesktop
) -> None:
    title = f"^{in_every_language('Sample fight')['it']}"
    assert title != "^Sample fight"
    installed = desktop.demo(installation.command)
    wait_for(lambda: desktop.is_painted(LAPTOP) and desktop.is_painted(TV), "the installed demo")
    seen = desktop.wait_for_rest()
    assert desktop.run("xdotool", "search", "--name", title)
    loaded = Path(f"/proc/{installed.pid}/maps").read_text()
    assert all(typeface in loaded for typeface in TYPEFACES)
    installed.terminate()
    wait_for(lambda: not desktop.is_painted(LAPTOP), "the installed demo to close")

    desktop.demo(sys.executable, "-m", "vtt")
    wait_for(lambda: desktop.both_screens() == seen, "the checkout to paint the same picture")


def test_the_installed_program_reads_nothing_from_the_checkout(installation: Installation) -> None:
    places = "r.__file__, r.ASSETS, r.SHIPPED_PACKS, r.LOCALES"
    ask = f"import vtt.platform.resources as r; print({places}, sep='\\n')"
    python = installation.command.with_name("python")
    answer = subprocess.check_output([python, "-I", "-c", ask], text=True)
    assert [Path(line).is_relative_to(installation.packages) for line in answer.splitlines()] == [True] * 4
