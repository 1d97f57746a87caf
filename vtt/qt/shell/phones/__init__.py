"""The master's side of phones. It is loaded when they are first opened."""
