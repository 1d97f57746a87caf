"""The master’s controls for the players’ screen."""
