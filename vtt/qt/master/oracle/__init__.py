"""The oracle and its tables."""
