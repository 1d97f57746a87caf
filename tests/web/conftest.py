from tests.support.phones import table
from tests.support.window import master

__all__ = ["master", "table"]
