"""Play without a master."""
