"""A hero's own player, in any game: what their phone shows and offers."""
