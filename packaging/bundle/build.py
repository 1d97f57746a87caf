"""Build the self-contained program for this system in dist/, and try it."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from contents import ROOT, VERSION
from icons import DRAWING

HERE = Path(__file__).resolve().parent
DIST, WORK = ROOT / "dist", ROOT / "build"
FOLDER, MADE = DIST / "Gettone", WORK / "gettone"
# The bundle is for Python's processor, which on Windows for Arm may be an emulated x64.
PROCESSOR = sysconfig.get_platform().removeprefix("win-") if sys.platform == "win32" else platform.machine()
RELEASE = f"Gettone-{VERSION}-{platform.system().lower()}-{PROCESSOR}"

# Between them they use the packs, pictures, fonts, Qt, the modules that load late, and worker processes.
TRIALS = (
    "cards render orrori-a-vapore Ghoul -o ghoul.png",
    "cards export orrori-a-vapore -o pack.xlsx",
    "cards import pack.xlsx --system angoli --pack Trial",
    "cards print orrori-a-vapore -o pack.pdf",
    "simulate --system angoli --hero Ada Bruno --foe Ghoul -n 200 --workers 2",
)


def freeze() -> None:
    if sys.platform == "linux" and not shutil.which("objdump"):
        sys.exit("PyInstaller needs objdump, which is in your system's binutils package.")
    places = ("--distpath", str(DIST), "--workpath", str(WORK))
    options = ("--noconfirm", "--clean", "--log-level", "WARN", *places)
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, str(HERE / "gettone.spec")], check=True)
    shutil.copy(MADE / "licences.txt", FOLDER)


def try_out() -> None:
    with TemporaryDirectory() as folder:
        environment = os.environ | {"VTT_DATA_DIR": folder, "VTT_LANG": "en"}
        for trial in TRIALS:
            command = [str(FOLDER / "vtt"), *trial.split()]
            subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def wrap_for_linux() -> Path:
    desktop = FOLDER / "_internal" / "desktop"
    desktop.mkdir()
    for file in (HERE / "linux" / "gettone.desktop", HERE / "linux" / "gettone.xml", MADE / "gettone.png"):
        shutil.copy(file, desktop)
    shutil.copy(DRAWING, desktop / "gettone.svg")
    Path(shutil.copy(HERE / "linux" / "install.sh", FOLDER)).chmod(0o755)
    with tarfile.open(archive := DIST / f"{RELEASE}.tar.gz", "w:gz", compresslevel=6) as tar:
        tar.add(FOLDER, FOLDER.name, filter=_anonymous)
    return archive


def installer_values(processor: str) -> list[str]:
    architecture = {"amd64": "x64compatible", "arm64": "arm64"}[processor]
    values = {
        "Version": VERSION,
        "Folder": FOLDER,
        "Icon": MADE / "gettone.ico",
        "Architecture": architecture,
    }
    return [f"/D{name}={value}" for name, value in values.items()]


def wrap_for_windows() -> Path:
    if compiler := shutil.which("iscc"):
        values = installer_values(PROCESSOR)
        script = HERE / "windows" / "gettone.iss"
        subprocess.run([compiler, "/Q", *values, f"/O{DIST}", f"/F{RELEASE}", str(script)], check=True)
        return DIST / f"{RELEASE}.exe"
    print("Inno Setup's iscc is not on the PATH, so this is an archive, with no file association.")
    return Path(shutil.make_archive(str(DIST / RELEASE), "zip", DIST, FOLDER.name))


def wrap_for_macos() -> Path:
    # Unlike zipfile, ditto keeps the links inside Qt's frameworks, and the signature.
    archive = DIST / f"{RELEASE}.zip"
    subprocess.run(["ditto", "-c", "-k", "--keepParent", str(DIST / "Gettone.app"), str(archive)], check=True)
    return archive


def main() -> None:
    argparse.ArgumentParser("run.py bundle", description=__doc__).parse_args()
    try:
        print("Building; this takes a minute or two.", flush=True)
        freeze()
        try_out()
        release = {"win32": wrap_for_windows, "darwin": wrap_for_macos}.get(sys.platform, wrap_for_linux)()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The bundle is not finished, because this failed: {' '.join(error.cmd)}")
    size = sum(file.lstat().st_size for file in FOLDER.rglob("*"))
    print(f"{FOLDER}: {size / 1e6:.0f} MB\n{release}: {release.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
