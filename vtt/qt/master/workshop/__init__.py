"""The card workshop: making, importing, sharing and printing cards."""
