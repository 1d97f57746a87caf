"""Maps, in any game: what is prepared on them, the fog, and who stands where."""
