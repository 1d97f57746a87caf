"""The master’s window."""
