"""It only lists this computer's addresses. PyInstaller's own hook would add Qt's plugins for TLS."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

hiddenimports, _plugins, datas = add_qt6_dependencies(__file__)
