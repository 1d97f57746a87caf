"""Maps on their way into a pack, and out of it."""
