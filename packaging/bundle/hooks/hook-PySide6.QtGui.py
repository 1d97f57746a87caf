"""PyInstaller's own hook takes every plugin, and with them Qt's network, QML and OpenGL libraries and GTK."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

# By folder: a part of each wanted file's name.
PLUGINS = {
    "platforms": ("xcb", "wayland", "windows", "cocoa", "offscreen"),
    "platformthemes": ("xdgdesktopportal",),
    "platforminputcontexts": ("compose", "ibus"),
    "wayland-shell-integration": ("xdg-shell",),
    "wayland-decoration-client": ("adwaita", "bradient"),
    "iconengines": ("svg",),
    "imageformats": ("gif", "jpeg", "svg", "tiff", "webp"),
}


def is_wanted(file: Path) -> bool:
    return any(part in file.name for part in PLUGINS.get(file.parent.name, ()))


hiddenimports, found, datas = add_qt6_dependencies(__file__)
binaries = [(source, target) for source, target in found if is_wanted(Path(source))]
