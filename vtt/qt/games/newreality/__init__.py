"""The widgets of New Reality."""
