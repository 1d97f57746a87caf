"""Special rules as data: when they fire, on what conditions, at whom, and with which effects."""
