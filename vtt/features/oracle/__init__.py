"""Yes-or-no questions and random tables."""
