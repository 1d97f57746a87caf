"""Files on disk. This layer sees only bytes."""
