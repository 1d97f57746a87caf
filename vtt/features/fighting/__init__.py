"""What the fights of every game have in common."""
