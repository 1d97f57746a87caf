"""Packs of cards and their pictures, read from disk."""
