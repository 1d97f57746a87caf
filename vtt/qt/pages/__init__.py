"""The tabs of an open campaign, in any game."""
