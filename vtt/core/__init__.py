"""What every game shares: the rule-system protocol, cards, refusals and randomness."""
