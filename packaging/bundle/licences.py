"""The licences of everything that went into a bundle, read from the packages that it came from."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import qVersion

QT_NOTICES = Path(__file__).with_name("qt-notices.txt")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT_PACKAGES = {"pyside6_essentials", "shiboken6"}
_QT_NOTICE = """\
Gettone uses Qt {version} and Qt for Python (PySide6, Shiboken6), copyright The Qt Company Ltd. and other
contributors, unmodified, under the GNU Lesser General Public License, version 3. That licence follows, with
the GNU General Public License that it builds on.

They are separate libraries, in this program's PySide6 and shiboken6 folders, which you may replace with
your own builds. Their source is at
    https://download.qt.io/archive/qt/
    https://download.qt.io/official_releases/QtForPython/
The notices of the code by others inside Qt are further down. Qt's own list, for every system, is at
    https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""

Section = tuple[str, str]


class MissingLicence(SystemExit):
    def __init__(self, what: object) -> None:
        super().__init__(f"No licence was found for {what}, so it cannot go into the bundle.")


def _read(file: object) -> str:
    return Path(str(file)).read_text(encoding="utf-8", errors="replace").strip()


def _standard_text(name: str) -> str:
    return _read(metadata.distribution("spdx").locate_file(f"spdx/data/{name}.txt"))


def _files_of(package: metadata.Distribution) -> set[Path]:
    return {Path(str(package.locate_file(file))).resolve() for file in package.files or ()}


def package_licence(package: metadata.Distribution) -> Section:
    files = [
        file
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search("/".join(file.parts[1:]))
    ]
    if not files:
        raise MissingLicence(package.name)
    return f"{package.name} {package.version}", "\n\n".join(_read(file.locate()) for file in files)


def _python_licence() -> Section:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (file := Path(folder, "LICENSE.txt")).is_file():
            return f"Python {sys.version.split()[0]}", _read(file)
    return f"Python {sys.version.split()[0]}", _standard_text("Python-2.0")


def _ask(*command: str) -> list[str]:
    if not shutil.which(command[0]):
        return []
    answer = subprocess.run(command, capture_output=True, text=True, check=False)
    return answer.stdout.splitlines() if answer.returncode == 0 else []


def system_licence(library: Path) -> Section:
    """From the Debian or RPM package that installed it."""
    # dpkg knows some libraries under /lib and others under /usr/lib.
    for line in _ask("dpkg", "--search", f"*/{library.parent.name}/{library.name}"):
        package = line.split(":")[0]
        if (file := Path("/usr/share/doc", package, "copyright")).is_file():
            return package, _read(file)
    files = [Path(name) for name in _ask("rpm", "--query", "--licensefiles", "--file", str(library))]
    if files := [file for file in files if file.is_file()]:
        return files[0].parent.name, "\n\n".join(map(_read, files))
    raise MissingLicence(library)


def _sections(sources: set[Path], own: Path) -> Iterator[Section]:
    yield "Gettone", _read(own / "docs" / "LICENSE.txt")
    yield "Qt and Qt for Python", _QT_NOTICE.format(version=qVersion())
    yield "GNU Lesser General Public License 3", _standard_text("LGPL-3.0")
    yield "GNU General Public License 3", _standard_text("GPL-3.0")
    yield "Code by others inside Qt", _read(QT_NOTICES)
    if any(file.name.startswith("libicu") for file in sources):
        yield "ICU, which comes with Qt", _standard_text("ICU")
    yield _python_licence()
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = _files_of(package) & sources
        sources = sources - files
        if files and package.name.lower().replace("-", "_") not in {*_QT_PACKAGES, "gettone"}:
            yield package_licence(package)
    if sys.platform == "linux":
        libraries = (file for file in sources if re.match(r"lib(?!python).*\.so", file.name))
        # A Python that brings its own libraries names them in its own licence.
        own_prefix = Path(sys.base_prefix).resolve()
        foreign = (file for file in libraries if own_prefix == Path("/usr") or own_prefix not in file.parents)
        yield from sorted(set(map(system_licence, foreign)))


def gather(sources: Iterable[str], project: Path) -> str:
    """`sources` are the files that PyInstaller took."""
    sections = list(_sections({Path(source).resolve() for source in sources if source}, project))
    return laid_out("The licences of Gettone and of the software that comes with it", sections, rule="=")


def laid_out(heading: str, sections: list[Section], rule: str) -> str:
    listing = "\n".join(f"    {title}" for title, _text in sections)
    texts = (f"{rule * 100}\n{title}\n{rule * 100}\n\n{text.strip()}" for title, text in sections)
    return "\n\n".join([heading, listing, *texts]) + "\n"
