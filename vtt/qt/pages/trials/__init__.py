"""Trying a fight."""
