"""Scenes and their items: cards, seats, chips, and how they move."""
