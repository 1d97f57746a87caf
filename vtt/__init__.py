"""Gettone, an offline virtual tabletop. The Python names in this package are not a public interface."""
