"""Writing abilities and tags, for the cards of any game."""
