"""Small widgets that know no game."""
