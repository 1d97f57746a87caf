"""The cards' pictures."""
