"""The master’s pages for Angoli Oscuri."""
