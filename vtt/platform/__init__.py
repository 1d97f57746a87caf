"""The computer: folders, files, languages, settings and the log."""
