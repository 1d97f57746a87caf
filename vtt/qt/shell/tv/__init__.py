"""Opening the players' screen on the right monitor."""
