"""Write qt-notices.txt, the notices of the code by others inside Qt. Qt's wheels carry none.

    python packaging/bundle/qt_notices.py

Run it on Linux, with micromamba and npm, when Qt's pin moves to another minor version.
"""

import html
import json
import os
import re
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from licences import QT_NOTICES, Section, laid_out
from PySide6.QtCore import qVersion

# Qt's wheels have these built in. conda-forge's Qt links to them, so its bill of materials leaves them out.
LIBRARIES = {
    "double-conversion": ["info/licenses/LICENSE"],
    "freetype": ["info/licenses/docs/FTL.TXT"],
    "harfbuzz": ["info/licenses/COPYING"],
    "libjpeg-turbo": ["info/licenses/LICENSE.md", "share/doc/libjpeg-turbo/README.ijg"],
    "libpng": ["info/licenses/LICENSE"],
    "libtiff": ["info/licenses/LICENSE.md"],
    "libwebp-base": ["info/licenses/COPYING"],
    "libzlib": ["info/licenses/LICENSE"],
    "pcre2": ["share/doc/pcre2/LICENCE.md"],
}
# No bundle holds these parts of Qt.
_LEFT_OUT = ("Network", "Test", "Platform")


def _field(name: str, record: str) -> str:
    found = re.search(rf"^ *{name}: (?:<text>(.*?)</text>|([^\n]*))", record, re.MULTILINE | re.DOTALL)
    # CMake takes the semicolon of an entity for the end of a line.
    return html.unescape(re.sub(r"(&[lg]t)\n", r"\1;", found[1] or found[2])).strip() if found else ""


def _from_bill(bill: str, standard: dict[str, str]) -> Iterator[Section]:
    """Each component with its copyright, then the text of each licence, from Qt's SPDX document."""
    texts = standard | {
        part.split()[0]: _field("ExtractedText", part) for part in bill.split("LicenseID: ")[1:]
    }
    components, licences = set(), set()
    for record in bill.split("PackageName: ")[1:]:
        if "3rdparty-sources" in _field("SPDXID", record) and not record.startswith(_LEFT_OUT):
            # Where there is a choice, the first is taken.
            licence = _field("PackageLicenseConcluded", record).split(" OR ")[0]
            licences |= set(licence.split(" AND "))
            components.add(f"{_field('Name', record)}: {licence}\n{_field('PackageCopyrightText', record)}")
    yield "Components and their licences", "\n\n".join(sorted(components, key=str.lower))
    yield from ((licence, texts[licence]) for licence in sorted(licences))


def _standard_texts(folder: Path) -> dict[str, str]:
    archive = subprocess.check_output(["npm", "pack", "--silent", "spdx-license-list"], cwd=folder, text=True)
    with tarfile.open(folder / archive.strip()) as tar:
        file = tar.extractfile("package/spdx-full.json")
        assert file
        return {name: entry["licenseText"] for name, entry in json.load(file).items()}


def main() -> None:
    version = qVersion().rpartition(".")[0]
    with TemporaryDirectory() as name:
        folder = Path(name)
        create = ("create", "--quiet", "--yes", "--no-deps", "--name", "qt", "--channel", "conda-forge")
        places = os.environ | {"MAMBA_ROOT_PREFIX": name}
        subprocess.run(["micromamba", *create, f"qt6-main={version}", *LIBRARIES], env=places, check=True)

        def read(package: str, file: str) -> str:
            return next(folder.glob(f"pkgs/**/{package}-[0-9]*/{file}")).read_text(encoding="utf-8")

        sections = list(_from_bill(read("qt6-main", "lib/qt6/sbom/qtbase-*.spdx"), _standard_texts(folder)))
        sections += [
            (one, "\n\n".join(read(one, file) for file in files)) for one, files in LIBRARIES.items()
        ]
    heading = (
        f"Qt {version} contains the code by others that follows. It is based in part on the work of\n"
        "the FreeType Team and of the Independent JPEG Group."
    )
    QT_NOTICES.write_text(laid_out(heading, sections, rule="-"), encoding="utf-8")


if __name__ == "__main__":
    main()
