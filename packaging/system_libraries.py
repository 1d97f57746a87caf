"""What Gettone needs from the operating system, and what Debian and Ubuntu call it."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable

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
TEST_PROGRAMS = {"Xvfb": "xvfb", "xdotool": "xdotool", "xrandr": "x11-xserver-utils", "openbox": "openbox"}

# Ubuntu 24.04 and Debian 13 added "t64" to these names when they moved to a 64-bit time_t.
RENAMED_FOR_64_BIT_TIME = {"libglib2.0-0"}

APT_UPDATE = ("apt-get", "update", "-qq")
APT_INSTALL = (
    *("env", "DEBIAN_FRONTEND=noninteractive"),  # Set here because sudo drops the caller's variables.
    *("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "--no-remove"),
    *("-o", "DPkg::Lock::Timeout=120"),  # A machine that has just booted is often busy upgrading itself.
)


def has_apt() -> bool:
    # Some RPM systems have an apt-get too, with other package names.
    return bool(shutil.which("apt-get") and shutil.which("dpkg"))


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font() -> bool:
    """Ask fontconfig, as Qt will. With no font at all, every label is drawn as boxes."""
    try:
        fontconfig = ctypes.CDLL("libfontconfig.so.1")
    except OSError:
        return False
    fontconfig.FcInitLoadConfigAndFonts.restype = ctypes.c_void_p
    # The first field of an FcFontSet is its number of fonts.
    fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)
    configuration = ctypes.c_void_p(fontconfig.FcInitLoadConfigAndFonts())
    if not configuration:
        return False
    system_set = 0
    fonts = fontconfig.FcConfigGetFonts(configuration, system_set)
    found = bool(fonts and fonts[0] > 0)
    fontconfig.FcConfigDestroy(configuration)
    return found


def has_ensurepip() -> bool:
    # In a new process, because this one would remember that the module was absent a moment ago.
    return subprocess.call([sys.executable, "-P", "-c", "import ensurepip"], stderr=subprocess.DEVNULL) == 0


def find_missing(*, for_tests: bool, for_venv: bool) -> dict[str, str]:
    """Map each missing thing to its Debian package. On Windows and macOS the wheels bring everything."""
    missing: dict[str, str] = {}
    if sys.platform == "linux":
        if for_venv and not has_ensurepip():
            # Plain python3-venv serves only the distribution's default Python, which may not be this one.
            missing["ensurepip"] = f"python3.{sys.version_info.minor}-venv"
        missing |= {name: package for name, package in QT_LIBRARIES.items() if not can_load(name)}
        if not has_font():
            missing["DejaVu Sans"] = "fonts-dejavu-core"
        if for_tests:
            missing |= {name: package for name, package in TEST_PROGRAMS.items() if not shutil.which(name)}
    return missing


def apt_knows(package: str) -> bool:
    if not shutil.which("apt-cache"):
        return False
    shown = subprocess.run(["apt-cache", "show", package], capture_output=True, check=False)
    return shown.returncode == 0 and bool(shown.stdout)


def local_names(packages: Iterable[str]) -> list[str]:
    """The names that this release uses."""
    return [
        f"{package}t64" if package in RENAMED_FOR_64_BIT_TIME and apt_knows(f"{package}t64") else package
        for package in packages
    ]
