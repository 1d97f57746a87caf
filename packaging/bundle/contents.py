"""What goes into the bundle, and what stays out."""

import subprocess
import sys
import tomllib
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path, PurePath

from vtt.platform.i18n import LANGUAGES

ROOT = Path(__file__).resolve().parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = PYPROJECT["project"]["version"]

# PyInstaller's own record of a file: its name in the bundle, where it comes from, and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = (
    *("PySide6.QtDBus", "PySide6.QtOpenGL", "PySide6.QtTest"),
    *("PIL.ImageQt", "PIL.ImageTk", "PIL._imagingft", "tkinter", "readline", "curses", "pydoc", "unittest"),
    # Optional imports of our dependencies, which the development tools would otherwise satisfy.
    *("setuptools", "distutils", "pkg_resources", "packaging", "pycparser", "pytest", "_pytest"),
)
# Every Linux desktop has these, and its own must be used: they go with its fonts, drivers and settings.
# The programs that Gettone starts, such as the file manager, would also load a bundled copy.
HOST_LIBRARIES = (
    *("libstdc++", "libgcc_s", "libz", "libzstd", "libfontconfig", "libfreetype", "libdbus-1"),
    *("libglib-2.0", "libgthread-2.0", "libX11", "libX11-xcb", "libXau", "libXdmcp", "libwayland-*"),
    *("libxkbcommon", "libuuid", "libmvec"),
)


def own_modules() -> list[str]:
    """All of them, since some are imported only by name, or only in a worker process."""
    files = sorted(ROOT.glob("vtt/**/*.py"))
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return [name.removesuffix(".__init__") for name in names if name != "vtt.__main__"]


def shipped_data() -> list[tuple[str, str]]:
    """The same files in the same places as in the wheel."""
    wheel = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    return [
        (str(file), str(PurePath(target, file.parent.relative_to(ROOT / source))))
        for source, target in wheel["sources"].items()
        for file in sorted((ROOT / source).rglob("*"))
        if file.is_file() and not any(file.is_relative_to(ROOT / folder) for folder in wheel["exclude"])
    ]


def is_unused_data(name: str) -> bool:
    spoken = {f"qtbase_{code}.qm" for code in LANGUAGES}
    return name.endswith(".qm") and PurePath(name).name not in spoken


def _is_loaded_by_name(binary: Entry) -> bool:
    """A library inside a package is opened with ctypes, as PDFium is. Those in `NAME.libs` are linked."""
    target, _source, kind = binary
    top, *inside = PurePath(target).parts
    in_a_package = bool(inside) and top not in ("PySide6", "shiboken6") and not top.endswith(".libs")
    return kind == "EXTENSION" or "/plugins/" in target or top.startswith("libpython") or in_a_package


def needed_binaries(binaries: Sequence[Entry]) -> list[Entry]:
    """Those that Python or Qt loads by name, and the libraries that these need from the bundle."""
    entries = {PurePath(entry[0]).name: entry for entry in binaries if entry[2] != "SYMLINK"}
    if sys.platform != "linux":
        # Qt's software OpenGL for Windows: 20 MB, and nothing here draws with OpenGL.
        return [entry for entry in binaries if PurePath(entry[0]).name != "opengl32sw.dll"]
    waiting = [name for name, entry in entries.items() if _is_loaded_by_name(entry)]
    needed = set()
    while waiting:
        name = waiting.pop()
        from_the_host = any(fnmatch(name, f"{library}.so*") for library in HOST_LIBRARIES)
        if name in entries and name not in needed and not from_the_host:
            needed.add(name)
            waiting += _linked_by(entries[name][1])
    return [entry for entry in binaries if PurePath(entry[0]).name in needed]


def _linked_by(binary: str) -> list[str]:
    """Directly only, unlike ldd, which would add what the host's libraries need."""
    headers = subprocess.run(["objdump", "-p", binary], capture_output=True, text=True, check=True).stdout
    return [line.split()[1] for line in headers.splitlines() if line.split()[:1] == ["NEEDED"]]


def needed_data(datas: Iterable[Entry], binaries: Sequence[Entry]) -> list[Entry]:
    """On Linux, a link to a library goes when the library does."""
    libraries = {name for name, _source, _kind in binaries}
    return [
        (name, source, kind)
        for name, source, kind in datas
        if not is_unused_data(name) and (kind != "SYMLINK" or sys.platform != "linux" or source in libraries)
    ]
