"""The preview of the players' screen, and choosing what it shows."""
