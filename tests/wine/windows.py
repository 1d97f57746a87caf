"""Python for Windows under Wine, with a copy of this checkout, in a folder of their own."""

import filecmp
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
# Python 3.12 makes calls that Wine 8 lacks.
PYTHON, ICU = "3.11", "78"
# With Wine's own runtime, file locks silently do nothing.
_NATIVE = "ucrtbase,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,concrt140,mscms"
_COLOUR_CALLS = ("GetColorProfileFromHandle", "CloseColorProfile", "WcsCreateIccProfile", "OpenColorProfileW")
_MARKERS = {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt", "python_version": PYTHON}


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    def __init__(self, folder: Path) -> None:
        self.folder = folder = folder.resolve()
        self._base, self._wheels = folder / "py", folder / "wheels"
        # As many a master's is.
        self.clone = folder / "Nicolò" / "gettone"
        self.launcher = (self._base / "python.exe", windows_path(self.clone / "packaging" / "run.py"))
        self.python = self.clone / ".venv" / "Scripts" / "python.exe"
        self.bundle = self.clone / "dist" / "Gettone"
        self.variables = {
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEPATH": f"{windows_path(self._base)};{windows_path(self._base / 'Library' / 'bin')}",
            "WINEDLLOVERRIDES": f"mscoree=;mshtml=;winemenubuilder.exe=d;{_NATIVE}=n,b",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self._wheels.as_uri().replace("file:///", "file:///Z:/"),
        }

    def command(self, *words: object) -> list[str]:
        """Python for Windows starts only if its output is a pipe."""
        return ["bash", "-c", 'set -o pipefail; : | wine "$@" 2>&1 | cat', "wine", *map(str, words)]

    def environment(self, display: str = "") -> dict[str, str]:
        """Nothing of this system's Python, pip or desktop gets through."""
        kept = {name: os.environ[name] for name in ("PATH", "USER", "GETTONE_SEEDS") if name in os.environ}
        return kept | self.variables | {"DISPLAY": display}

    def run(self, *words: object) -> int:
        return subprocess.call(self.command(*words), env=self.environment(), cwd=self.clone)

    @contextmanager
    def running(self, display: str = "") -> Iterator[None]:
        """Wine's services would hold open the pipe of whichever program started them, so they start here."""
        (self.folder / "prefix").mkdir(exist_ok=True)
        quietly = {
            "env": self.environment(display),
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        subprocess.run(["wineserver", "--wait"], **quietly)
        subprocess.run(["wineserver", "--persistent"], check=True, **quietly)
        try:
            subprocess.run(["wine", "wineboot"], check=True, **quietly)
            self._replace_runtime()
            subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quietly)
            # Wine then takes its monitors from Xinerama, which is all that Xvfb can imitate.
            key = (r"HKCU\Software\Wine\X11 Driver", "/v", "UseXRandR", "/d", "N", "/f")
            subprocess.run(["wine", "reg", "add", *key], check=True, **quietly)
            yield
        finally:
            subprocess.run(["wineserver", "--kill"], **quietly)

    def _replace_runtime(self) -> None:
        """A bundle takes the system's C runtime, and Wine 8's lacks calls that numpy makes."""
        runtime = self.folder / "prefix" / "drive_c" / "windows" / "system32" / "ucrtbase.dll"
        runtime.unlink()
        shutil.copy(self._base / runtime.name, runtime)

    def set_up(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self._base / "mscms.dll").exists():
            self._install_python()
        self._copy_checkout()
        self._download_pins()

    def _install_python(self) -> None:
        if not shutil.which("micromamba"):
            sys.exit("Python for Windows comes from conda-forge, and this needs micromamba on the PATH.")
        create = ("create", "--quiet", "--yes", "--prefix", self._base, "--platform", "win-64")
        packages = ("--channel", "conda-forge", f"python={PYTHON}", f"icu={ICU}")
        places = {"HOME": str(self.folder), "MAMBA_ROOT_PREFIX": str(self.folder / "mamba")}
        subprocess.run(["micromamba", *create, *packages], env=os.environ | places, check=True)
        # Windows 10 has these three libraries. Wine 8 lacks two, and some calls of the third.
        for part in ("uc", "dt"):
            shutil.copy(self._base / "Library" / "bin" / f"icu{part}{ICU}.dll", self._base)
        exported = subprocess.check_output(["objdump", "-p", self._base / f"icuuc{ICU}.dll"], text=True)
        converters = set(re.findall(rf"\b(ucnv_\w+)_{ICU}\b", exported, re.IGNORECASE))
        self._forward("icuuc", {name: f"icuuc{ICU}.{name}_{ICU}" for name in converters})
        self._forward("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
        # Any call that answers zero will do: there are no colour profiles.
        self._forward("mscms", dict.fromkeys(_COLOUR_CALLS, "kernel32.IsDebuggerPresent"))

    def _forward(self, library: str, calls: dict[str, str]) -> None:
        """Makes a DLL with no code, which passes each call to another."""
        lines = (f"LIBRARY {library}.dll", "EXPORTS", *(f"{name} = {to}" for name, to in calls.items()))
        (self.folder / "forward.def").write_text("\n".join(lines) + "\n", encoding="ascii")
        for step in (
            "as -o empty.o /dev/null",
            "objcopy -O pe-x86-64 empty.o empty.obj",
            f"ld -m i386pep --shared -e 0 -o py/{library}.dll empty.obj forward.def",
        ):
            subprocess.run(step.split(), cwd=self.folder, check=True)

    def _copy_checkout(self) -> None:
        """The copy needs a `.venv` of its own, which it keeps from one run to the next."""
        listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        names = {Path(os.fsdecode(name)) for name in subprocess.check_output(listing, cwd=ROOT).split(b"\0")}
        names = {name for name in names if (ROOT / name).is_file()}
        for top in {name.parts[0] for name in names}:
            for file in (self.clone / top).rglob("*"):
                if file.is_file() and file.suffix != ".pyc" and file.relative_to(self.clone) not in names:
                    file.unlink()
        for name in names:
            if not ((copy := self.clone / name).exists() and filecmp.cmp(ROOT / name, copy)):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, copy)

    def _download_pins(self) -> None:
        """With this system's pip, which knows its way to the index but would apply its own markers."""
        files = sorted(ROOT.glob("packaging/requirements*.txt"))
        lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
        pins = [Requirement(line) for line in lines if line[:1].isalpha()]
        wanted = [
            f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(_MARKERS)
        ]
        record = self._wheels / "pins.txt"
        if not record.exists() or record.read_text(encoding="utf-8").split() != wanted:
            target = ("--only-binary", ":all:", "--platform", "win_amd64", "--python-version", PYTHON)
            download = ("-m", "pip", "download", "--quiet", "--no-deps", "--dest", self._wheels)
            subprocess.run([sys.executable, *download, *target, *wanted], check=True)
            record.write_text("\n".join(wanted), encoding="utf-8")
