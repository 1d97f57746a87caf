"""Events, cards and numbers put into words."""
