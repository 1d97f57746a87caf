"""Small widgets that every page and game shares."""
