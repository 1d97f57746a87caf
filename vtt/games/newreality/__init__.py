"""New Reality: a d20, often by chat."""
