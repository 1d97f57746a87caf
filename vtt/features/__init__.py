"""What games share, and what the journal, printing and trials ask of each."""
