from tests.support.window import master

__all__ = ["master"]
