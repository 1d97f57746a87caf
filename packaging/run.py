"""Set Gettone up inside this clone, then start it.

    python3 packaging/run.py [vtt arguments]
    python3 packaging/run.py test [pytest arguments]
    python3 packaging/run.py check
    python3 packaging/run.py benchmark [NAME...]
    python3 packaging/run.py bundle
    python3 packaging/run.py wine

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

HERE, VENV = ROOT / "packaging", ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
PINS = {"app": "requirements.txt", "dev": "requirements-dev.txt", "bundle": "requirements-bundle.txt"}
# For each command, the pins that it needs and what Python is given.
COMMANDS = {
    "test": ("dev", ["-P", "-m", "pytest"]),
    "check": ("dev", [str(HERE / "check.py")]),
    "benchmark": ("dev", ["-P", "-m", "tests.benchmarks"]),
    "bundle": ("bundle", [str(HERE / "bundle" / "build.py")]),
    "wine": ("dev", ["-P", "-m", "tests.wine"]),
}


def say(message: str) -> None:
    # Standard output belongs to the program: `run.py log > file` must hold only the log.
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: object, quiet: bool = False) -> bool:
    import subprocess

    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output) == 0


def fingerprint(step: str) -> bytes:
    """What a step is made from. An environment holds absolute paths to its Python and to the clone."""
    origin = os.fsencode("\n".join([sys.version, sys.base_prefix, str(ROOT)]))
    sources = [ROOT / "pyproject.toml", HERE / PINS["app"], HERE / PINS[step]] if step in PINS else []
    sources += [HERE / "machine.py"] if step == "system" else []
    return b"\n".join([origin, *(source.read_bytes() for source in sources)]) + b"\0"


def stamp(step: str) -> Path:
    return VENV / (step + ".stamp")


def is_done(step: str) -> bool:
    return PYTHON.exists() and stamp(step).exists() and stamp(step).read_bytes().startswith(fingerprint(step))


def provide_system_packages(command: str) -> bool:
    """Install what the system lacks, or say how to. Return whether it has everything."""
    import shutil

    import machine

    missing = machine.find_missing(command)
    if not missing:
        return True
    # Some RPM systems have an apt-get too, with other package names.
    if not (shutil.which("apt-get") and shutil.which("dpkg")):
        message = _("These are missing; install them with your system's package manager: {names}")
        say(message.format(names=", ".join(missing)))
        return False
    say(_("Gettone needs these system packages: {packages}").format(packages=" ".join(missing.values())))
    sudo = [] if machine.is_root() else ["sudo"]
    if not sudo or (shutil.which("sudo") and user_allows_sudo()):
        # One dead third-party source fails the update, yet the install usually still works.
        succeeds(*sudo, "apt-get", "update", "-qq")
        if succeeds(*sudo, *machine.APT_INSTALL, *missing.values()):
            return True
    say(_("To install them, run this as an administrator:"))
    say(" ".join(["   ", *sudo, "apt-get update &&", *sudo, "apt-get install", *missing.values()]))
    return False


def user_allows_sudo() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    say(_("Install them now with sudo? [y/N]"))
    # Both languages are accepted whichever one asked.
    return sys.stdin.readline().strip().lower() in {"y", "yes", "s", "si", "sì"}


def install(step: str) -> None:
    """A sound environment is updated in place, so that failing offline does not cost a working one."""
    import venv

    import machine

    is_sound = is_done("venv") and succeeds(PYTHON, "-P", "-c", "import pip")
    if not is_sound:
        say(_("Creating the Python environment in {folder}").format(folder=VENV))
        if VENV.is_symlink():
            VENV.unlink()  # Clearing through a link would empty somebody's other environment.
        venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
    say(_("Installing Python packages. The first time, this needs the internet and can take minutes."))
    # An interrupted pip takes half a package for a whole one, so the next start must begin afresh.
    stamp("venv").unlink(missing_ok=True)
    pip = [PYTHON, "-P", "-m", "pip", "install", "-q", "--no-user", "--disable-pip-version-check"]
    installed = (
        (is_sound or succeeds(PYTHON, "-P", "-m", "ensurepip", "--default-pip", quiet=True))
        and succeeds(*pip, "--requirement", HERE / PINS[step])
        # The build backend is among the pins, so a changed pyproject.toml needs no network.
        and succeeds(*pip, "--no-deps", "--no-build-isolation", "--editable", ROOT)
    )
    if is_sound or installed:
        stamp("venv").write_bytes(fingerprint("venv"))
    if not installed:
        unmet = machine.unmet_requirement()
        if unmet:
            message = _("Gettone cannot be installed here: it needs {needed}, and this computer has {found}.")
            sys.exit(message.format(needed=unmet[0], found=unmet[1]))
        sys.exit(_("The installation failed. The messages above say why."))
    # Python 3.11 reads this file in the locale's encoding, which would garble an accent in a full path.
    for link in VENV.glob("**/site-packages/*gettone.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")
    # pip compiles what it copies, and the project is only linked.
    succeeds(PYTHON, "-P", "-m", "compileall", "-q", ROOT / "vtt")
    for done in ("app", step):
        stamp(done).write_bytes(fingerprint(done))


def main(arguments: list[str]) -> int:
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else ""
    # -P keeps a stray vtt.py in the working directory from being imported instead.
    step, program = COMMANDS.get(command, ("app", ["-P", "-m", "vtt"]))
    # A missing library is no reason to stop: Wayland and the headless commands do without most.
    has_libraries = (not command and is_done("system")) or provide_system_packages(command)
    if not (is_done("venv") and is_done(step)):
        import machine

        with machine.one_launcher_at_a_time():
            if not (is_done("venv") and is_done(step)):
                install(step)
    if has_libraries and not is_done("system"):
        stamp("system").write_bytes(fingerprint("system"))
    if command:
        os.chdir(ROOT)
        os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), *os.get_exec_path()])
    # On Windows, exec returns to the prompt at once and loses the exit status.
    if sys.platform != "win32":
        os.execv(PYTHON, [str(PYTHON), *program, *arguments])
    import subprocess

    return subprocess.call([str(PYTHON), *program, *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        say(_("Interrupted. Run the same command again to carry on."))
        sys.exit(130)
    except OSError as error:
        sys.exit(_("Gettone could not be set up in {folder}: {reason}").format(folder=VENV, reason=error))
