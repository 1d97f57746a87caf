"""The widgets of Angoli Oscuri."""
