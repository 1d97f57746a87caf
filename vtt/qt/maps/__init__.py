"""Drawing a map: its pixels, its fog and its chips, for both screens and for paper."""
