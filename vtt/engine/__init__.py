"""Playing one command in any game. No feature lives here."""
