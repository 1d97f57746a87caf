"""Reading and writing packs of cards."""
