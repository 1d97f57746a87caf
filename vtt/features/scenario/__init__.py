"""Running an evening: what the master sees of a scenario, and may do with its cards."""
