"""Build the self-contained program for this system in dist/, and try it."""

import argparse
import base64
import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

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
    "cards import foes.csv --system angoli --pack Trial",
    "cards print orrori-a-vapore -o pack.pdf",
    "--try-handout pack.pdf",
    # These read every scenario, map, case and reward, and decode every picture and sound.
    "cards check orrori-a-vapore",
    "cards check new-reality",
    "simulate --system angoli --hero Ada Bruno --foe Ghoul -n 200 --workers 2",
    "cards import map.uvtt --system angoli --pack Trial",
    "adventure new --system angoli --pack Trial --seed 1",
    "cards check Trial",
    "journal demo.gettone -o journal.pdf",
)
DEMO = "demo --file demo.gettone --phones 127.0.0.1:0"
PATIENCE_SECONDS = 120


def freeze() -> None:
    if sys.platform == "linux" and not shutil.which("objdump"):
        sys.exit("PyInstaller needs objdump, which is in your system's binutils package.")
    places = ("--distpath", str(DIST), "--workpath", str(WORK))
    options = ("--noconfirm", "--clean", "--log-level", "WARN", *places)
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, str(HERE / "gettone.spec")], check=True)
    shutil.copy(MADE / "licences.txt", FOLDER)


def write_map(file: Path) -> None:
    """Its wall runs off the edge, so that shapely has to cut it."""
    wall, picture = [{"x": 1, "y": 1}, {"x": 9, "y": 1}], (MADE / "gettone.png").read_bytes()
    plan = {"resolution": {"map_size": {"x": 4, "y": 4}}, "line_of_sight": [wall]}
    file.write_text(json.dumps(plan | {"image": base64.b64encode(picture).decode()}), encoding="utf-8")


def serves_a_phone(folder: str, environment: dict[str, str]) -> bool:
    command, unseen = [str(FOLDER / "vtt"), *DEMO.split()], environment | {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(command, cwd=folder, env=unseen, stdout=subprocess.PIPE, text=True) as demo:
        assert demo.stdout
        (giving_up := threading.Timer(PATIENCE_SECONDS, demo.kill)).start()
        try:
            link = demo.stdout.readline().strip()
            with build_opener(ProxyHandler({})).open(link) as page:
                return b"Ada" in page.read()
        except (OSError, ValueError):
            return False
        finally:
            giving_up.cancel()
            demo.kill()


def try_out() -> None:
    with TemporaryDirectory() as folder:
        environment = os.environ | {"VTT_DATA_DIR": folder, "VTT_LANG": "en"}
        write_map(Path(folder, "map.uvtt"))
        # As Excel saves it, so that chardet needs its compiled parts and its tables.
        Path(folder, "foes.csv").write_text("name\nEntità della città\n", encoding="cp1252")
        if not serves_a_phone(folder, environment):
            sys.exit(f"The bundle is not finished, because this served no page: vtt {DEMO}")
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
