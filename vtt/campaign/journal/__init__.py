"""The story: what was written, woven with what happened."""
