"""Play by chat: rolls come in as pasted text, and outcomes go out as text to paste."""
