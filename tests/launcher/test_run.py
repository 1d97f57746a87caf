"""The launcher as a real process in a small clone, with stand-ins for whatever would use the network."""

import ast
import importlib
import json
import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from tests.wine.__main__ import PLATFORM_TESTS

on_debian = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins imitate Debian")

ROOT = Path(__file__).resolve().parents[2]
PYTHON = f"python3.{sys.version_info.minor}"
APP_INSTALL = ["pip requirements.txt", "pip project"]
DEV_INSTALL = ["pip requirements-dev.txt", "pip project"]
FIRST_INSTALL = ["ensurepip", *APP_INSTALL]
APT_INSTALL = "apt-get install -qq --yes --no-install-recommends --no-remove -o DPkg::Lock::Timeout=120"

REPORTER = """
import json, os, sys
print(json.dumps({"module": __spec__.name, "arguments": sys.argv[1:], "cwd": os.getcwd(), "env": sys.prefix}))
sys.exit(int(os.environ.get("EXIT_STATUS", 0)))
"""
ENSUREPIP = """
import os
if __name__ == "__main__":
    with open(os.environ["CALLS"], "a") as calls:
        print("ensurepip", file=calls)
"""
# Like the real one, it writes the clone's path in UTF-8, and takes half a package for a whole one.
PIP = """
import os, pathlib, sys, sysconfig
if __name__ == "__main__":
    is_project = "--editable" in sys.argv
    with open(os.environ["CALLS"], "a") as calls:
        print("pip", "project" if is_project else os.path.basename(sys.argv[-1]), file=calls)
    print("pip's chatter")
    fate = os.environ.get("PIP_FATE")
    if fate == "fails":
        sys.exit(1)
    packages = pathlib.Path(sysconfig.get_path("purelib"))
    if is_project:
        (packages / "_gettone.pth").write_text(sys.argv[-1], encoding="utf-8")
    elif fate == "cut short":
        (packages / "library.py").write_text("half")
        sys.exit(1)
    elif fate == "killed":
        (packages / "library.py").write_text("half")
        os.kill(os.getppid(), 9)
    elif not (packages / "library.py").exists():
        (packages / "library.py").write_text("whole")
"""
# A test cannot choose its user or its Python, so it changes what the launcher is told about them.
SITECUSTOMIZE = """
import os, sys
os.geteuid = lambda: int(os.environ["USER_ID"])
if "PYTHON_MINOR" in os.environ:
    sys.version_info = (3, int(os.environ["PYTHON_MINOR"]), 0)
if "COMPUTER" in os.environ:
    import platform
    system, processor, version = os.environ["COMPUTER"].split(",")
    platform.system, platform.machine = lambda: system, lambda: processor
    platform.mac_ver, platform.libc_ver = lambda: (version, "", ""), lambda: (version and "glibc", version)
if "NO_ENSUREPIP" in os.environ and sys.orig_argv[-1].endswith("run.py"):
    sys.modules["ensurepip"] = None
"""
APT_GET = """
echo apt-get "$@" >> "$CALLS"
if [ "$1" = install ]; then
    [ "$DEBIAN_FRONTEND" = noninteractive ] && [ -z "$APT_FAILS" ] && rm -f "$BROKEN"/*
fi
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


class Machine:
    """A clone, and a PATH that holds only stand-ins, so the real apt-get is out of reach."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.clone = self.folder / "Città è clone"
        self.programs = self.folder / "programs"
        # Searched before the real libraries, so a bad file here hides the good one.
        self.broken = self.folder / "broken"
        self.broken.mkdir()
        self.call_log = self.folder / "calls"

        write(self.clone / "pyproject.toml", "")
        write(self.clone / "vtt" / "__main__.py", REPORTER)
        write(self.clone / "packaging" / "requirements.txt", "library==1\n")
        write(self.clone / "packaging" / "requirements-dev.txt", "-r requirements.txt\n")
        write(self.clone / "packaging" / "requirements-bundle.txt", "-r requirements.txt\n")
        write(self.clone / "packaging" / "bundle" / "build.py", "print('built')")
        write(self.clone / "tests" / "benchmarks" / "__main__.py", REPORTER)
        for name in ("run.py", "machine.py", "check.py"):
            shutil.copy(ROOT / "packaging" / name, self.clone / "packaging")

        modules = {"pip": PIP, "ensurepip": ENSUREPIP, "pytest": REPORTER, "sitecustomize": SITECUSTOMIZE}
        for name, source in modules.items():
            write(self.folder / "modules" / f"{name}.py", source)
        self.environment = {
            "PATH": str(self.programs),
            "PYTHONPATH": str(self.folder / "modules"),
            "PYTHONIOENCODING": "utf-8",
            "LD_LIBRARY_PATH": f"{self.broken}:{os.environ.get('LD_LIBRARY_PATH', self.broken)}",
            "LANG": "C.UTF-8",
            "BROKEN": str(self.broken),
            "CALLS": str(self.call_log),
            "USER_ID": "0",
        }
        if sys.platform == "win32":
            self.environment |= {name: os.environ[name] for name in ("SYSTEMROOT", "PATH")}
            return
        self.add_program("apt-get", APT_GET)
        self.add_program("sudo", 'echo sudo >> "$CALLS"; exec "$@"')
        for name in ("dpkg", "Xvfb", "xdotool", "xrandr", "openbox", "chromium", "npx"):
            self.add_program(name, "")
        for name in ("env", "rm"):
            (self.programs / name).symlink_to(str(shutil.which(name)))

    def installed_file(self, pattern: str) -> Path:
        return next((self.clone / ".venv").rglob(pattern))

    def add_program(self, name: str, body: str) -> None:
        write(self.programs / name, f"#!/bin/sh\n{body}\n")
        (self.programs / name).chmod(0o755)

    def lose_library(self, name: str) -> None:
        write(self.broken / name, "")

    def command(self, *arguments: str) -> list[str]:
        return [sys.executable, str(self.clone / "packaging" / "run.py"), *arguments]

    def run(self, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        write(self.call_log, "")
        return subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            env=self.environment | variables,
            input="y\n",  # A pipe that says yes is not a person's consent.
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )

    def run_in_terminal(self, answer: str, **variables: str) -> str:
        keyboard, terminal = os.openpty()
        try:
            os.write(keyboard, f"{answer}\n".encode())
            subprocess.run(
                self.command(),
                env=self.environment | variables,
                stdin=terminal,
                stdout=terminal,
                stderr=terminal,
                timeout=60,
                check=True,
            )
            screen = b""
            while b'"module"' not in screen:
                screen += os.read(keyboard, 4096)
            return screen.decode(errors="replace")
        finally:
            os.close(keyboard)
            os.close(terminal)

    def calls(self) -> list[str]:
        """What the last run called."""
        return self.call_log.read_text(encoding="utf-8").splitlines()


@pytest.fixture
def machine(tmp_path: Path) -> Machine:
    return Machine(tmp_path)


@pytest.fixture
def installed(machine: Machine) -> Machine:
    assert machine.run().returncode == 0
    return machine


def test_the_first_run_installs_and_the_second_only_launches(machine: Machine) -> None:
    write(machine.folder / "vtt.py", "raise SystemExit('imported from the working directory')")
    first = machine.run("log", "my game.gettone")
    assert machine.calls() == FIRST_INSTALL
    assert json.loads(first.stdout) == {
        "module": "vtt.__main__",
        "arguments": ["log", "my game.gettone"],
        "cwd": str(machine.folder),
        "env": str(machine.clone / ".venv"),
    }

    second = machine.run("log", "my game.gettone", EXIT_STATUS="3", PYTHONPROFILEIMPORTTIME="1")
    assert (second.returncode, second.stdout, machine.calls()) == (3, first.stdout, [])
    imported = {line.split("|")[-1].strip() for line in second.stderr.splitlines()}
    assert imported & {"pathlib", "machine", "ctypes", "gettext", "venv", "shutil"} == {"pathlib"}


def test_the_link_to_an_accented_clone_reads_the_same_in_any_encoding(installed: Machine) -> None:
    link = installed.installed_file("*.pth")
    assert (link.parent / link.read_text(encoding="cp1252")).resolve() == installed.clone


@pytest.mark.parametrize("changed", ["pyproject.toml", "packaging/requirements.txt"])
def test_a_changed_source_updates_in_place(installed: Machine, changed: str) -> None:
    write(installed.clone / changed, "# changed\n")
    assert installed.run().returncode == 0
    assert installed.calls() == APP_INSTALL


def test_a_moved_clone_gets_a_new_environment(installed: Machine) -> None:
    installed.clone = installed.clone.rename(installed.folder / "moved")
    assert json.loads(installed.run().stdout)["env"] == str(installed.folder / "moved" / ".venv")
    assert installed.calls() == FIRST_INSTALL


def test_an_environment_without_its_python_is_made_again(installed: Machine) -> None:
    (installed.clone / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")).unlink()
    assert installed.run().returncode == 0
    assert installed.calls() == FIRST_INSTALL


def test_an_unfinished_install_is_begun_afresh(machine: Machine) -> None:
    unfinished = machine.run(PIP_FATE="cut short")
    assert (unfinished.returncode, unfinished.stdout) == (1, "")
    assert machine.run().returncode == 0
    assert machine.installed_file("library.py").read_bytes() == b"whole"


@on_debian
def test_so_is_an_update_that_was_killed(installed: Machine) -> None:
    assert installed.run("test", PIP_FATE="killed").returncode == -9
    assert installed.run().returncode == 0
    assert installed.installed_file("library.py").read_bytes() == b"whole"


@pytest.mark.parametrize(
    ("computer", "minor", "reason"),
    [
        ("Darwin,x86_64,12.7.6", "11", "it needs macOS ≥ 13, and this computer has macOS 12.7.6."),
        ("Darwin,arm64,13.7", "15", "it needs Python ≤ 3.14, and this computer has Python 3.15."),
        ("Linux,aarch64,2.36", "11", "it needs glibc ≥ 2.39, and this computer has glibc 2.36."),
        ("Linux,x86_64,2.9", "11", "it needs glibc ≥ 2.34, and this computer has glibc 2.9."),
        ("Linux,x86_64,", "11", "it needs glibc ≥ 2.34, and this computer has musl."),
        ("Linux,riscv64,2.40", "11", "it needs x86_64 / aarch64, and this computer has riscv64."),
        ("Linux,x86_64,2.34", "11", "The messages above say why."),
        ("Darwin,arm64,13.0", "14", "The messages above say why."),
    ],
)
def test_a_computer_that_cannot_take_the_pins_is_told_why(
    machine: Machine, computer: str, minor: str, reason: str
) -> None:
    result = machine.run(PIP_FATE="fails", COMPUTER=computer, PYTHON_MINOR=minor)
    assert (result.returncode, result.stderr.endswith(f"{reason}\n")) == (1, True), result.stderr


@on_debian
def test_the_glibc_asked_for_is_that_of_the_pinned_qt(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.syspath_prepend(ROOT / "packaging")
    processor = os.uname().machine
    oldest = importlib.import_module("machine").OLDEST_GLIBC[processor].replace(".", "_")
    assert f"manylinux_{oldest}_{processor}" in metadata.distribution("PySide6_Essentials").read_text("WHEEL")


def test_failing_to_get_the_test_tools_leaves_the_program_working(installed: Machine) -> None:
    assert "The installation failed" in installed.run("test", PIP_FATE="fails").stderr
    assert installed.run(PIP_FATE="fails").returncode == 0
    assert installed.calls() == []


@on_debian
def test_a_linked_environment_is_not_emptied(machine: Machine) -> None:
    write(machine.folder / "other" / "precious", "kept")
    (machine.clone / ".venv").symlink_to(machine.folder / "other")
    assert machine.run().returncode == 0
    assert [entry.name for entry in (machine.folder / "other").iterdir()] == ["precious"]


@on_debian
def test_two_first_launches_install_once(machine: Machine) -> None:
    launches = [subprocess.Popen(machine.command(), env=machine.environment) for _ in range(2)]
    assert [launch.wait(60) for launch in launches] == [0, 0]
    assert machine.calls() == FIRST_INSTALL


def test_pytest_runs_from_the_root_and_its_install_serves_the_program_too(machine: Machine) -> None:
    result = machine.run("test", "-k", "deck", EXIT_STATUS="5")
    report = json.loads(result.stdout)
    assert (result.returncode, report["module"], report["arguments"]) == (5, "pytest", ["-k", "deck"])
    assert report["cwd"] == str(machine.clone)
    assert machine.calls() == ["ensurepip", *DEV_INSTALL]
    machine.run()
    assert machine.calls() == []


def test_the_benchmarks_and_the_bundle_get_their_own_tools_once(installed: Machine) -> None:
    report = json.loads(installed.run("benchmark", "start").stdout)
    assert (report["module"], report["arguments"]) == ("tests.benchmarks.__main__", ["start"])
    assert installed.calls() == DEV_INSTALL
    assert installed.run("bundle").stdout == "built\n"
    assert installed.calls() == ["pip requirements-bundle.txt", "pip project"]
    assert (installed.run("bundle").stdout, installed.calls()) == ("built\n", [])


@on_debian
def test_every_check_runs_even_after_one_fails(machine: Machine) -> None:
    for tool in ("ruff", "mypy", "lint-imports", "npx"):
        machine.add_program(tool, f'echo {tool} "$@" >> "$CALLS"; test "$FAILING_TOOL" != {tool}')
    assert machine.run("check").returncode == 0
    result = machine.run("check", FAILING_TOOL="ruff")
    # They run side by side, and so in any order.
    calls = sorted(machine.calls())
    assert calls.pop(4).startswith("npx --yes @biomejs/biome@")
    assert calls == [
        "lint-imports",
        *(f"mypy --platform {name} --cache-dir .mypy_cache/{name}" for name in ("darwin", "linux", "win32")),
        "ruff check .",
        "ruff format --check .",
    ]
    assert result.returncode == 1
    assert result.stderr.endswith("Failed checks: ruff check ., ruff format --check .\n")


@pytest.mark.parametrize("minor", ["10", "16"])
def test_an_unsuitable_python_is_told_so(machine: Machine, minor: str) -> None:
    result = machine.run(PYTHON_MINOR=minor)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Gettone needs a Python from 3.11 to 3.15, and this one is 3.{minor}.")
    assert not (machine.clone / ".venv").exists()


def test_an_old_python_can_parse_the_launcher() -> None:
    tree = ast.parse((ROOT / "packaging" / "run.py").read_bytes(), feature_version=(3, 6))
    # Python 3.6 parses this import and then refuses it.
    assert "__future__" not in {node.module for node in tree.body if isinstance(node, ast.ImportFrom)}


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "it_IT.UTF-8"}, "Serve un altro Python."),
        ({"LANG": "en_GB.UTF-8", "VTT_LANG": "it"}, "Serve un altro Python."),
        ({"LANG": "it_IT.UTF-8", "VTT_LANG": "en"}, "Gettone needs a Python"),
        ({"LANGUAGE": "en:it"}, "Gettone needs a Python"),
    ],
)
def test_messages_follow_the_language(machine: Machine, variables: dict[str, str], expected: str) -> None:
    catalogue = Catalog(locale="it")
    message = (
        "Gettone needs a Python from {oldest} to {newest}, and this one is {found}. "
        "Install one of those (python.org has them) and run this command with it."
    )
    catalogue.add(message, "Serve un altro Python.")
    folder = machine.clone / "assets" / "locale" / "it" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "gettone.mo").open("wb") as file:
        write_mo(file, catalogue)
    assert machine.run(PYTHON_MINOR="10", **variables).stderr.startswith(expected)


@on_debian
def test_root_installs_only_what_is_missing_and_only_once(machine: Machine) -> None:
    machine.lose_library("libxcb-cursor.so.0")
    (machine.programs / "Xvfb").unlink()  # Only the tests need it.
    assert machine.run(NO_ENSUREPIP="1").returncode == 0
    assert machine.calls() == [
        "apt-get update -qq",
        f"{APT_INSTALL} {PYTHON}-venv libxcb-cursor0",
        *FIRST_INSTALL,
    ]
    assert (machine.run().stderr, machine.calls()) == ("", [])


@on_debian
def test_tests_also_get_a_display_and_a_browser(machine: Machine) -> None:
    for name in ("Xvfb", "xdotool", "xrandr", "openbox", "chromium"):
        (machine.programs / name).unlink()
    machine.run("test")
    assert machine.calls()[1] == f"{APT_INSTALL} xvfb xdotool x11-xserver-utils openbox chromium"


@on_debian
def test_the_wine_command_gets_wine(machine: Machine) -> None:
    write(machine.clone / "tests" / "wine" / "__main__.py", REPORTER)
    assert json.loads(machine.run("wine", "--bundle").stdout)["arguments"] == ["--bundle"]
    assert machine.calls()[1:] == [f"{APT_INSTALL} wine binutils", "ensurepip", *DEV_INSTALL]


def test_the_tests_listed_for_wine_exist() -> None:
    assert [name for name in PLATFORM_TESTS if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("answer", ["y", "Sì"])
@on_debian
def test_a_user_who_agrees_installs_through_sudo(machine: Machine, answer: str) -> None:
    machine.lose_library("libxcb-cursor.so.0")
    screen = machine.run_in_terminal(answer, USER_ID="1000")
    assert "Install them now with sudo?" in screen
    assert "as an administrator" not in screen
    assert machine.calls()[:4] == ["sudo", "apt-get update -qq", "sudo", f"{APT_INSTALL} libxcb-cursor0"]


@pytest.mark.parametrize("answer", ["n", "", None], ids=["no", "enter", "no terminal"])
@on_debian
def test_without_consent_the_command_is_printed(machine: Machine, answer: str | None) -> None:
    machine.lose_library("libxcb-cursor.so.0")
    if answer is None:
        shown = machine.run(USER_ID="1000").stderr
    else:
        shown = machine.run_in_terminal(answer, USER_ID="1000")
    assert "sudo apt-get update && sudo apt-get install libxcb-cursor0" in shown
    assert machine.calls() == FIRST_INSTALL


@on_debian
def test_a_failed_apt_still_launches_and_is_tried_again(machine: Machine) -> None:
    machine.lose_library("libxcb-cursor.so.0")
    result = machine.run(APT_FAILS="1")
    assert result.returncode == 0
    assert "    apt-get update && apt-get install libxcb-cursor0\n" in result.stderr
    machine.run()
    assert machine.calls() == ["apt-get update -qq", f"{APT_INSTALL} libxcb-cursor0"]


@on_debian
def test_other_systems_are_told_what_is_missing(machine: Machine) -> None:
    machine.lose_library("libxcb-cursor.so.0")
    (machine.programs / "dpkg").unlink()
    (machine.programs / "openbox").unlink()
    assert "package manager: libxcb-cursor.so.0, openbox\n" in machine.run("test").stderr
    assert machine.calls() == ["ensurepip", *DEV_INSTALL]
