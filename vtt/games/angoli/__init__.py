"""Angoli Oscuri: cards and chips."""
