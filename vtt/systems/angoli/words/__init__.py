"""Events, cards and states put into words, in the present language."""
