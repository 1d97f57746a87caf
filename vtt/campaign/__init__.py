"""The whole program without a window: open, submit, undo, read the log."""
