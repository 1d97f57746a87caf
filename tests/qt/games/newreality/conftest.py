from tests.support.newreality_window import referee

__all__ = ["referee"]
