"""Playing a ready adventure."""
