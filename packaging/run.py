"""Set Gettone up inside this clone, then start it.

    python3 packaging/run.py [vtt arguments]
    python3 packaging/run.py test [pytest arguments]
    python3 packaging/run.py check
    python3 packaging/run.py benchmark [NAME...]
    python3 packaging/run.py bundle

Every launch passes through here, so whatever only set-up needs is imported where it is used. The syntax
is that of Python 3.5 (no f-strings, no annotated variables), so that an old Python reaches the version check.
"""

import os
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 15)  # The newest that the pinned PySide6 accepts.
ROOT = Path(__file__).resolve().parent.parent


def language() -> str:
    for variable in ("VTT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            # English has no catalogue, so given all of "en:it" gettext would choose Italian.
            return os.environ[variable].split(":")[0]
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")
    return "en"


def _(message: str) -> str:
    import gettext

    catalogues = str(ROOT / "assets" / "locale")
    return gettext.translation("gettone", catalogues, [language()], fallback=True).gettext(message)


# This comes before the other definitions because an old Python cannot evaluate their annotations.
if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
    sys.exit(
        _(
            "Gettone needs a Python from {oldest} to {newest}, and this one is {found}. "
            "Install one of those (python.org has them) and run this command with it."
        ).format(
            oldest=".".join(map(str, OLDEST_PYTHON)),
            newest=".".join(map(str, NEWEST_PYTHON)),
            found=".".join(map(str, sys.version_info[:2])),
        )
    )

VERSIONED_PYTHON = "python" + ".".join(map(str, sys.version_info[:2]))
VENV = ROOT / ".venv"
if sys.platform == "win32":
    SCRIPTS = VENV / "Scripts"
    SITE_PACKAGES = VENV / "Lib" / "site-packages"
    EXECUTABLE_SUFFIX = ".exe"
else:
    SCRIPTS = VENV / "bin"
    SITE_PACKAGES = VENV / "lib" / VERSIONED_PYTHON / "site-packages"
    EXECUTABLE_SUFFIX = ""

APP_PINS = ROOT / "packaging" / "requirements.txt"
DEV_PINS = ROOT / "packaging" / "requirements-dev.txt"
BUNDLE_PINS = ROOT / "packaging" / "requirements-bundle.txt"
CHECKS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",), ("lint-imports",))


class Stamp:
    """The record of a finished step: what it was made from, and which files it left in the environment.

    It is written last, so a step that failed or was interrupted runs again.
    """

    def __init__(self, name: str, *sources: Path) -> None:
        self.path = VENV / (name + ".stamp")
        self.sources = sources

    def fingerprint(self) -> bytes:
        # An environment holds absolute paths to its Python and to the clone. The sources are so small
        # that comparing them whole is quicker than importing hashlib.
        origin = os.fsencode("\n".join([sys.version, sys.base_prefix, str(ROOT)]))
        return b"\n".join([origin, *(source.read_bytes() for source in self.sources)])

    def is_current(self) -> bool:
        try:
            fingerprint, separator, products = self.path.read_bytes().rpartition(b"\0")
        except OSError:
            return False
        return (
            bool(separator)
            and fingerprint == self.fingerprint()
            and all((VENV / os.fsdecode(name)).exists() for name in products.splitlines())
        )

    def write(self, *products: Path) -> None:
        names = b"\n".join(os.fsencode(product.relative_to(VENV)) for product in products)
        self.path.write_bytes(self.fingerprint() + b"\0" + names)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


VENV_STAMP = Stamp("venv")
SYSTEM_STAMP = Stamp("system", ROOT / "packaging" / "system_libraries.py")
APP_STAMP = Stamp("app", ROOT / "pyproject.toml", APP_PINS)
DEV_STAMP = Stamp("dev", ROOT / "pyproject.toml", APP_PINS, DEV_PINS)
BUNDLE_STAMP = Stamp("bundle", ROOT / "pyproject.toml", APP_PINS, BUNDLE_PINS)


def say(message: str) -> None:
    # Standard output belongs to the program: `run.py log > file` must hold only the log.
    print(message, file=sys.stderr, flush=True)


def script(name: str) -> Path:
    return SCRIPTS / (name + EXECUTABLE_SUFFIX)


def python_module(name: str, *arguments: str) -> list[str]:
    # -P keeps a stray vtt/ or pip.py in the working directory from being imported instead.
    return [str(script("python")), "-P", "-m", name, *arguments]


def succeeds(command: list[str], *, silent: bool = False) -> bool:
    import subprocess

    output = subprocess.DEVNULL if silent else sys.stderr
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0
    except OSError as error:
        if not silent:
            say(str(error))
        return False


def user_allows_sudo() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    say(_("Install them now with sudo? [y/N]"))
    # Both languages are accepted whichever one asked.
    return sys.stdin.readline().strip().lower() in {"y", "yes", "s", "si", "sì"}


def provide_system_packages(*, for_tests: bool, for_venv: bool) -> bool:
    """Install what the system lacks, or say how to. Return whether it now has everything."""
    import shutil

    import system_libraries as system

    missing = system.find_missing(for_tests=for_tests, for_venv=for_venv)
    if not missing:
        return True
    if not system.has_apt():
        say(
            _("These are missing; install them with your system's package manager: {names}").format(
                names=", ".join(missing)
            )
        )
        return False

    say(_("Gettone needs these system packages: {packages}").format(packages=" ".join(missing.values())))
    is_root = system.is_root()
    sudo = ["sudo"] if not is_root and shutil.which("sudo") else []
    if is_root or (sudo and user_allows_sudo()):
        # One dead third-party source fails the update, yet the install usually still works.
        succeeds([*sudo, *system.APT_UPDATE])
        succeeds([*sudo, *system.APT_INSTALL, *system.local_names(missing.values())])
        missing = system.find_missing(for_tests=for_tests, for_venv=for_venv)
        if not missing:
            return True

    update = " ".join([*sudo, "apt-get", "update"])
    install = " ".join([*sudo, "apt-get", "install", *system.local_names(missing.values())])
    say(_("To install them, run this as an administrator:"))
    say("    " + update + " && " + install)
    return False


def create_venv() -> None:
    import venv

    say(_("Creating the Python environment in {folder}").format(folder=VENV))
    if VENV.is_symlink() or VENV.is_file():
        VENV.unlink()  # Clearing through a link would empty somebody's other environment.
    VENV_STAMP.remove()
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
    if not succeeds(python_module("ensurepip", "--default-pip"), silent=True):
        sys.exit(
            _("Could not put pip in {folder}. Python needs its ensurepip module and free disk space.").format(
                folder=VENV
            )
        )
    VENV_STAMP.write(script("python"), VENV / "pyvenv.cfg")


def is_whole(distribution: Path) -> bool:
    """Whether pip finished installing this .dist-info folder's package, and its files are still there."""
    import csv

    try:
        with (distribution / "RECORD").open(encoding="utf-8", newline="") as record:
            return (distribution / "INSTALLER").exists() and all(
                (SITE_PACKAGES / name).stat().st_size == int(size)
                for name, _digest, size in csv.reader(record)
                if size
            )
    except (OSError, ValueError, csv.Error):
        return False


def install_packages(pins: Path) -> None:
    """Bring the environment up to date in place, so that failing offline does not cost a working one."""
    import shutil

    say(_("Installing Python packages. The first time, this needs the internet and can take minutes."))
    for distribution in SITE_PACKAGES.glob("*.dist-info"):
        if not is_whole(distribution):
            shutil.rmtree(distribution)  # pip takes this folder as proof that the package is installed.

    pip_install = python_module(
        "pip", "install", "--quiet", "--no-input", "--no-user", "--disable-pip-version-check"
    )
    # The build backend is among the pins, so a changed pyproject.toml needs no network.
    project = ["--no-deps", "--no-build-isolation", "--editable", str(ROOT)]
    if not (succeeds([*pip_install, "--requirement", str(pins)]) and succeeds([*pip_install, *project])):
        sys.exit(_("The installation failed. Check the messages above and your connection, then try again."))
    # pip compiles what it copies, and the project is only linked.
    succeeds(python_module("compileall", "-q", str(ROOT / "vtt")), silent=True)


def wait_for_other_launchers(descriptor: int) -> None:
    """Take a lock, held until the file is closed, so that two first launches do not undo each other."""
    if sys.platform != "win32":
        import contextlib
        import fcntl

        with contextlib.suppress(OSError):  # Some network file systems have no locks.
            fcntl.flock(descriptor, fcntl.LOCK_EX)


def set_up(packages_stamp: Stamp, *, for_tests: bool = False) -> None:
    """Install the pins that are the stamp's last source."""
    # Tests always look at the system, since a missing Xvfb would quietly skip some of them.
    check_system = for_tests or not SYSTEM_STAMP.is_current()
    if not check_system and packages_stamp.is_current():
        return

    with Path(__file__).open("rb") as lock:
        wait_for_other_launchers(lock.fileno())
        needs_packages = not packages_stamp.is_current()
        needs_venv = needs_packages and not (
            VENV_STAMP.is_current() and succeeds(python_module("pip", "--version"), silent=True)
        )
        # A missing library is no reason to stop: Wayland and the headless commands do without most.
        system_is_complete = (check_system or needs_venv) and provide_system_packages(
            for_tests=for_tests, for_venv=needs_venv
        )
        if needs_venv:
            create_venv()
        if system_is_complete:
            SYSTEM_STAMP.write()
        if needs_packages:
            packages_stamp.remove()
            install_packages(packages_stamp.sources[-1])
            installed = [entry for entry in SITE_PACKAGES.iterdir() if entry.name != "__pycache__"]
            for stamp in {APP_STAMP, packages_stamp}:
                stamp.write(script("python"), script("vtt"), VENV / "pyvenv.cfg", *installed)


def hand_over(command: list[str]) -> int:
    # On Windows, exec returns to the prompt at once and loses the exit status.
    if sys.platform != "win32":
        os.execv(command[0], command)
    import subprocess

    return subprocess.call(command)


def run_checks() -> int:
    import subprocess

    failed = []
    for check in CHECKS:
        say("$ " + " ".join(check))
        if subprocess.call([str(script(check[0])), *check[1:]]) != 0:
            failed.append(" ".join(check))
    if failed:
        say(_("Failed checks: {checks}").format(checks=", ".join(failed)))
    return 1 if failed else 0


def enter_project() -> None:
    os.chdir(ROOT)
    os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), *os.get_exec_path()])


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        set_up(DEV_STAMP, for_tests=True)
        enter_project()
        return hand_over(python_module("pytest", *arguments[1:]))
    if arguments[:1] == ["check"]:
        if arguments[1:]:
            say(_("The check command takes no arguments."))
            return 2
        set_up(DEV_STAMP)
        enter_project()
        return run_checks()
    if arguments[:1] == ["benchmark"]:
        set_up(DEV_STAMP, for_tests=True)
        enter_project()
        return hand_over(python_module("tests.benchmarks", *arguments[1:]))
    if arguments[:1] == ["bundle"]:
        set_up(BUNDLE_STAMP)
        enter_project()
        return hand_over([str(script("python")), str(ROOT / "packaging/bundle/build.py"), *arguments[1:]])
    set_up(APP_STAMP)
    return hand_over(python_module("vtt", *arguments))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        say(_("Interrupted. Run the same command again to carry on."))
        sys.exit(130)
    except OSError as error:
        sys.exit(_("Gettone could not be set up in {folder}: {reason}").format(folder=VENV, reason=error))
