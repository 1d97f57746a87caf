"""Each game's own widgets."""
