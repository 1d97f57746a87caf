"""Choosing and framing a picture."""
