"""Checks in any game: what is attempted, by whom, and what comes of it."""
