"""Trying a fight before the evening."""
