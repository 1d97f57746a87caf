"""The windows. This is the only package that imports PySide6."""
