"""Playing a fight many times, to see how hard it is."""
