"""The animated table, on both screens."""
