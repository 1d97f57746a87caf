"""Making, importing, sharing and printing cards."""
