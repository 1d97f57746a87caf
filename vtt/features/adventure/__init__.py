"""Written adventures: their format, their checks, and going from scene to scene."""
