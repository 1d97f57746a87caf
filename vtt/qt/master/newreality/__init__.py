"""The master’s pages for New Reality."""
