"""A command changes a working copy of the state, and says what happened."""
