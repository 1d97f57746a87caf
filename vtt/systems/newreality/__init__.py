"""New Reality: a d20 game played by chat. See docs/new-reality.md."""
