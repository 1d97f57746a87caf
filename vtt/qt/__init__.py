"""The windows. This is the only package that imports PySide6."""

import builtins


def load_qt() -> None:
    """Without PySide's import hook: it reads every module's source, for a `__feature__` that none uses."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
