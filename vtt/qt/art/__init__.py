"""Painting: one set of painters serves the table, the TV and exported pictures."""
