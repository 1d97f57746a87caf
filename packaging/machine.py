"""What Gettone needs from the computer, and what Debian and Ubuntu call it."""

import ctypes
import os
import platform
import re
import shutil
import sys
import sysconfig
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

# What the pinned wheels of Qt are built for.
OLDEST_GLIBC, OLDEST_MACOS = {"x86_64": "2.34", "aarch64": "2.39"}, "13"
# What Qt's wheels link against but do not carry.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libX11.so.6": "libx11-6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_DESKTOP = {"Xvfb": "xvfb", "xdotool": "xdotool", "xrandr": "x11-xserver-utils", "openbox": "openbox"}
_BROWSER = {"chromium": "chromium"}
PROGRAMS = {
    "test": _DESKTOP | _BROWSER,
    "check": {"npx": "npm"},
    "benchmark": _DESKTOP | _BROWSER,
    "wine": _DESKTOP | {"wine": "wine", "ld": "binutils"},
}
APT_INSTALL = (
    *("env", "DEBIAN_FRONTEND=noninteractive"),  # Set here because sudo drops the caller's variables.
    *("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "--no-remove"),
    *("-o", "DPkg::Lock::Timeout=120"),  # A machine that has just booted is often busy upgrading itself.
)


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def one_launcher_at_a_time() -> BinaryIO:
    """Until the file is closed. Some network file systems have no locks."""
    file = Path(__file__).open("rb")  # noqa: SIM115
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)
    return file


def _can_load(library: str) -> bool:
    with suppress(OSError):
        return bool(ctypes.CDLL(library))
    return False


def find_missing(command: str) -> dict[str, str]:
    """Map each missing thing to its Debian package. On Windows and macOS the wheels bring everything."""
    if platform.system() != "Linux":
        return {}
    # Plain python3-venv serves only the distribution's default Python, which may not be this one.
    missing = {} if find_spec("ensurepip") else {"ensurepip": f"python3.{sys.version_info[1]}-venv"}
    missing |= {name: package for name, package in QT_LIBRARIES.items() if not _can_load(name)}
    return missing | {
        name: package for name, package in PROGRAMS.get(command, {}).items() if not shutil.which(name)
    }


def _is_older(version: str, oldest: str) -> bool:
    return [*map(int, re.findall(r"\d+", version))] < [*map(int, oldest.split("."))]


def unmet_requirement() -> tuple[str, str] | None:
    """What the pins need, and what this computer has instead."""
    system, processor = platform.system(), platform.machine()
    if sys.maxsize < 2**32:
        return "Python 64 bit", "Python 32 bit"
    if system == "Darwin" and _is_older(found := platform.mac_ver()[0], OLDEST_MACOS):
        return f"macOS ≥ {OLDEST_MACOS}", f"macOS {found}"
    # The Qt for macOS 13, and python-calamine for Windows on Arm, have no wheels for a later Python.
    on_old_mac = system == "Darwin" and _is_older(platform.mac_ver()[0], "14")
    if (on_old_mac or sysconfig.get_platform() == "win-arm64") and sys.version_info[:2] > (3, 14):
        return "Python ≤ 3.14", f"Python 3.{sys.version_info[1]}"
    if system == "Linux":
        if processor not in OLDEST_GLIBC:
            return " / ".join(OLDEST_GLIBC), processor
        name, found = platform.libc_ver()
        if name != "glibc" or _is_older(found, OLDEST_GLIBC[processor]):
            return f"glibc ≥ {OLDEST_GLIBC[processor]}", f"{name or 'musl'} {found}".strip()
    return None if system in ("Linux", "Darwin", "Windows") else ("Windows / macOS / Linux", system)
