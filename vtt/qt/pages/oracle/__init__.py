"""Asking the oracle."""
