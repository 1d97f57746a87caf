"""The views of pages that every game shares, and that need its record or the library besides a state."""
