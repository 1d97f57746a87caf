"""The Prepare tab, as far as every game shares it."""
