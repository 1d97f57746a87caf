"""Trial fights: the automatic players against each other, many times, through the real rules."""
