"""The game in sentences, in the present language."""
