"""Reading rolls that were pasted from a chat."""
