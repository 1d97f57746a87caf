"""The table and the panels around it."""
