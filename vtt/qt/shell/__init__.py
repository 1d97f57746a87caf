"""The master's window and the home screen."""
