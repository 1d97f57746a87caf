"""Random tables from other people's files."""
