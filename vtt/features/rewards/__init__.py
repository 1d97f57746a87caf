"""Loot, a shop and growth, and where a drawn encounter happens. Each game has its own numbers."""
